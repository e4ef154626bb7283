#pragma once

#include "image/dxbc/binding.h"
#include "runtime/devices/d3d11/raw_buffer.h"

namespace reamp::runtime::d3d11 {

/// What a context has made of kernels' code. None of it needs the context's lock.
class Shaders {
public:
  explicit Shaders(const Context& context) : context_(context) {}

  ID3D11ComputeShader* find(const image::KernelImage& image, const image::Code& code,
                            const image::dxbc::Specialization& launch);
  /// Null if the code has none.
  const RawBuffer* tablesOf(const image::Code& code);

  Com<ID3D11ComputeShader> create(const image::dxbc::Program& program, const std::string& name) const;

private:
  struct Entry {
    std::map<image::dxbc::Specialization, Com<ID3D11ComputeShader>> shaders;
    std::optional<RawBuffer> tables;
  };

  const Context& context_;
  std::mutex mutex_;
  std::map<const image::Code*, Entry> entries_;
};

} // namespace reamp::runtime::d3d11
