#pragma once

#include "runtime/devices/d3d11/context.h"

namespace reamp::runtime::d3d11 {

/// An ID3D11Buffer of words, and its views.
class RawBuffer {
public:
  RawBuffer(const Context& context, uint64_t size, const void* contents = nullptr);
  /// It must allow raw views.
  RawBuffer(const Context& context, Com<ID3D11Buffer> buffer);

  const Com<ID3D11Buffer>& handle() const { return buffer_; }
  uint32_t size() const { return description_.ByteWidth; }
  bool takesCopies() const { return description_.Usage == D3D11_USAGE_DEFAULT; }

  /// A buffer of the program's may lack either.
  ID3D11ShaderResourceView* forReading() const { return forReading_.get(); }
  ID3D11UnorderedAccessView* forWriting() const { return forWriting_.get(); }

private:
  Com<ID3D11Buffer> buffer_;
  D3D11_BUFFER_DESC description_{};
  Com<ID3D11ShaderResourceView> forReading_;
  Com<ID3D11UnorderedAccessView> forWriting_;
};

inline D3D11_BOX boxOf(uint64_t offset, uint64_t size) {
  return {static_cast<UINT>(offset), 0, 0, static_cast<UINT>(offset + size), 1, 1};
}

} // namespace reamp::runtime::d3d11
