#include "runtime/devices/d3d11/adapters.h"
#include "runtime/direct3d_api/queues.h"

using namespace reamp::runtime;
using d3d11::Com;

namespace {

Accelerator& acceleratorBehind(ID3D11Device& device) {
  const std::vector<Accelerator*> all = registry().devicesOf("d3d11");
  const std::string id = d3d11::hardwareIdOf(device);
  for (Accelerator* accelerator : all)
    if (accelerator->info().hardwareId == id)
      return *accelerator;
  fail(REAMP_INVALID_ARGUMENT, "create_accelerator_view: DXGI does not list the device's adapter, as it does "
                               "not for the reference rasterizer");
}

} // namespace

void reamp_direct3d_prefer() {
  guarded([] { registry().prefer("d3d11"); });
}

reamp_status reamp_direct3d_adopt_device(IUnknown* object, reamp_queuing_mode mode, reamp_queue** queue) {
  return guarded([&] {
    reamp_queue*& result = required(queue, "queue");
    const auto device = Com<ID3D11Device>::from(object);
    const char* fault = !device ? "is not an ID3D11Device"
                        : device->GetFeatureLevel() < D3D_FEATURE_LEVEL_11_0
                            ? "has a feature level below 11_0"
                        : device->GetCreationFlags() & D3D11_CREATE_DEVICE_SINGLETHREADED
                            ? "was made with D3D11_CREATE_DEVICE_SINGLETHREADED"
                            : nullptr;
    if (fault)
      fail(REAMP_INVALID_ARGUMENT, "create_accelerator_view: the object ", fault);
    Accelerator& listed = acceleratorBehind(*device.get());
    std::unique_ptr<Queue> fresh =
        listed.createQueue(d3d11::D3d11Device::of(listed.device(), "").adopt(device), mode,
                           device->GetCreationFlags() & D3D11_CREATE_DEVICE_DISABLE_GPU_TIMEOUT);
    connectionOf(fresh.get(), "");
    result = fresh.release();
  });
}

reamp_status reamp_direct3d_get_device(reamp_queue* queue, IUnknown** device) {
  return guarded([&] {
    IUnknown*& result = required(device, "device");
    result = connectionOf(queue, "get_device")->context.device().share();
  });
}

void reamp_direct3d_retain(IUnknown* object) {
  if (object)
    object->AddRef();
}

void reamp_direct3d_release(IUnknown* object) {
  if (object)
    object->Release();
}
