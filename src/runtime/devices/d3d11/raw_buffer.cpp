#include "runtime/devices/d3d11/raw_buffer.h"

namespace reamp::runtime::d3d11 {
namespace {

constexpr uint32_t kWordBytes = sizeof(uint32_t);

Com<ID3D11Buffer> createBuffer(const Context& context, uint64_t size, const void* contents) {
  size = (size + kWordBytes - 1) / kWordBytes * kWordBytes;
  if (size > UINT32_MAX)
    fail(REAMP_OUT_OF_MEMORY, context.path(), " cannot allocate ", size,
         " bytes: a buffer of Direct3D 11 has less than 4 GiB");
  const D3D11_BUFFER_DESC request{.ByteWidth = static_cast<UINT>(size),
                                  .Usage = D3D11_USAGE_DEFAULT,
                                  .BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS,
                                  .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS};
  const D3D11_SUBRESOURCE_DATA data{.pSysMem = contents};
  Com<ID3D11Buffer> buffer;
  const HRESULT result = context.device()->CreateBuffer(&request, contents ? &data : nullptr, buffer.put());
  // Only the size can be wrong.
  context.check(result == E_INVALIDARG ? E_OUTOFMEMORY : result, "allocate ", size, " bytes");
  return buffer;
}

} // namespace

RawBuffer::RawBuffer(const Context& context, uint64_t size, const void* contents)
    : RawBuffer(context, createBuffer(context, size, contents)) {}

RawBuffer::RawBuffer(const Context& context, Com<ID3D11Buffer> buffer) : buffer_(std::move(buffer)) {
  buffer_->GetDesc(&description_);
  const UINT words = std::min<uint64_t>(size(), context.description().limits.bufferRange) / kWordBytes;
  if (description_.BindFlags & D3D11_BIND_SHADER_RESOURCE) {
    const D3D11_SHADER_RESOURCE_VIEW_DESC view{.Format = DXGI_FORMAT_R32_TYPELESS,
                                               .ViewDimension = D3D11_SRV_DIMENSION_BUFFEREX,
                                               .BufferEx = {0, words, D3D11_BUFFEREX_SRV_FLAG_RAW}};
    context.check(context.device()->CreateShaderResourceView(buffer_.get(), &view, forReading_.put()),
                  "make a view of ", size(), " bytes");
  }
  if (description_.BindFlags & D3D11_BIND_UNORDERED_ACCESS) {
    const D3D11_UNORDERED_ACCESS_VIEW_DESC view{.Format = DXGI_FORMAT_R32_TYPELESS,
                                                .ViewDimension = D3D11_UAV_DIMENSION_BUFFER,
                                                .Buffer = {0, words, D3D11_BUFFER_UAV_FLAG_RAW}};
    context.check(context.device()->CreateUnorderedAccessView(buffer_.get(), &view, forWriting_.put()),
                  "make a writable view of ", size(), " bytes");
  }
}

} // namespace reamp::runtime::d3d11
