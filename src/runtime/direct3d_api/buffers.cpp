#include "runtime/direct3d_api/queues.h"

using namespace reamp::runtime;
using d3d11::Com;

namespace {

void checkBuffer(const d3d11::Context& context, const Com<ID3D11Buffer>& buffer, uint64_t size) {
  auto refuse = [](const auto&... reason) { fail(REAMP_INVALID_ARGUMENT, "make_array: ", reason...); };
  if (!buffer)
    refuse("the object is not an ID3D11Buffer");
  context.checkOwnership(*buffer.get(), "make_array");
  D3D11_BUFFER_DESC facts{};
  buffer->GetDesc(&facts);
  if (facts.Usage == D3D11_USAGE_STAGING)
    refuse("the buffer has D3D11_USAGE_STAGING");
  if (!(facts.MiscFlags & D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS))
    refuse("the buffer lacks D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS");
  if (!(facts.BindFlags & (D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS)))
    refuse("the buffer has neither D3D11_BIND_SHADER_RESOURCE nor D3D11_BIND_UNORDERED_ACCESS");
  if (facts.ByteWidth / sizeof(uint32_t) * sizeof(uint32_t) < size)
    refuse("the array needs ", size, " bytes in whole words, but the buffer has ", facts.ByteWidth);
}

const Com<ID3D11Buffer>& shareBuffer(Source& source) {
  std::lock_guard lock(source);
  Buffer& buffer = source.shareHome();
  const Com<ID3D11Buffer>& handle = d3d11::DeviceBuffer::rawOf(buffer).handle();
  buffer.sharedIdentity = handle.get();
  return handle;
}

} // namespace

reamp_status reamp_direct3d_adopt_buffer(reamp_queue* queue, IUnknown* object, uint64_t size,
                                         reamp_source** source) {
  return guarded([&] {
    reamp_source*& result = required(source, "source");
    const std::shared_ptr connection = connectionOf(queue, "make_array");
    const auto buffer = Com<ID3D11Buffer>::from(object);
    checkBuffer(connection->context, buffer, size);
    std::unique_ptr<Source> fresh = Source::overBuffer(
        static_cast<Queue&>(*queue), size, std::make_unique<d3d11::DeviceBuffer>(connection, buffer));
    shareBuffer(*fresh);
    result = fresh.release();
  });
}

reamp_status reamp_direct3d_get_buffer(reamp_source* source, IUnknown** buffer) {
  return guarded([&] {
    IUnknown*& result = required(buffer, "buffer");
    auto& own = required<Source>(source, "source");
    connectionOf(own.homeQueue(), "get_buffer");
    result = shareBuffer(own).share();
  });
}
