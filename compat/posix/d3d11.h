// Only as much of Direct3D as programs use to get an accelerator_view without a timeout: a device here stands
// for a view, and an adapter for its accelerator. Nothing can be drawn or shared.
#pragma once

#include <amprt.h>
#include <atomic>
#include <windows.h>

#define D3D11_SDK_VERSION 7

enum D3D_DRIVER_TYPE {
  D3D_DRIVER_TYPE_UNKNOWN,
  D3D_DRIVER_TYPE_HARDWARE,
  D3D_DRIVER_TYPE_REFERENCE,
  D3D_DRIVER_TYPE_NULL,
  D3D_DRIVER_TYPE_SOFTWARE,
  D3D_DRIVER_TYPE_WARP
};

enum D3D_FEATURE_LEVEL {
  D3D_FEATURE_LEVEL_9_1 = 0x9100,
  D3D_FEATURE_LEVEL_9_2 = 0x9200,
  D3D_FEATURE_LEVEL_9_3 = 0x9300,
  D3D_FEATURE_LEVEL_10_0 = 0xa000,
  D3D_FEATURE_LEVEL_10_1 = 0xa100,
  D3D_FEATURE_LEVEL_11_0 = 0xb000,
  D3D_FEATURE_LEVEL_11_1 = 0xb100
};

enum D3D11_CREATE_DEVICE_FLAG {
  D3D11_CREATE_DEVICE_DEBUG = 0x2,
  D3D11_CREATE_DEVICE_BGRA_SUPPORT = 0x20,
  D3D11_CREATE_DEVICE_DISABLE_GPU_TIMEOUT = 0x100
};

struct ID3D11Buffer;
struct ID3D11Texture2D;

// One object is all four interfaces.
class IUnknown {
public:
  explicit IUnknown(const concurrency::accelerator_view& __view) : __reamp_view(__view) {}

  ULONG AddRef() { return ++_M_references; }

  ULONG Release() {
    const ULONG __left = --_M_references;
    if (__left == 0)
      delete this;
    return __left;
  }

  HRESULT QueryInterface(IUnknown** __result) {
    if (__result == nullptr)
      return E_POINTER;
    AddRef();
    *__result = this;
    return S_OK;
  }

  HRESULT GetAdapter(IUnknown** __result) { return QueryInterface(__result); }
  void GetImmediateContext(IUnknown** __result) { QueryInterface(__result); }
  void Flush() { __reamp_view.flush(); }

  UINT GetCreationFlags() const {
    return concurrency::direct3d::is_timeout_disabled(__reamp_view) ? D3D11_CREATE_DEVICE_DISABLE_GPU_TIMEOUT
                                                                    : 0;
  }

  concurrency::accelerator_view __reamp_view;

private:
  std::atomic<ULONG> _M_references{1};
};

typedef IUnknown ID3D11Device, ID3D11DeviceContext, IDXGIAdapter, IDXGIDevice;

namespace Concurrency {
namespace direct3d {

inline IUnknown* get_device(const accelerator_view& __view) {
  return new IUnknown(__view);
}

inline accelerator_view create_accelerator_view(IUnknown* __device,
                                                queuing_mode __mode = queuing_mode_automatic) {
  if (__device == nullptr)
    throw runtime_exception("create_accelerator_view was given no device", E_INVALIDARG);
  return create_accelerator_view(__device->__reamp_view.get_accelerator(),
                                 is_timeout_disabled(__device->__reamp_view), __mode);
}

} // namespace direct3d
} // namespace Concurrency

inline HRESULT D3D11CreateDevice(IDXGIAdapter* __adapter, D3D_DRIVER_TYPE __type, HMODULE, UINT __flags,
                                 const D3D_FEATURE_LEVEL* __levels, UINT __count, UINT,
                                 ID3D11Device** __device, D3D_FEATURE_LEVEL* __level,
                                 ID3D11DeviceContext** __context) {
  using concurrency::accelerator;
  if ((__adapter != nullptr) != (__type == D3D_DRIVER_TYPE_UNKNOWN))
    return E_INVALIDARG;
  if (__type == D3D_DRIVER_TYPE_NULL || __type == D3D_DRIVER_TYPE_SOFTWARE)
    return DXGI_ERROR_UNSUPPORTED;
  const accelerator __chosen = __adapter != nullptr             ? __adapter->__reamp_view.get_accelerator()
                               : __type == D3D_DRIVER_TYPE_WARP ? accelerator(accelerator::direct3d_warp)
                               : __type == D3D_DRIVER_TYPE_REFERENCE ? accelerator(accelerator::direct3d_ref)
                                                                     : accelerator();
  IUnknown* __made = new IUnknown(concurrency::direct3d::create_accelerator_view(
      __chosen, (__flags & D3D11_CREATE_DEVICE_DISABLE_GPU_TIMEOUT) != 0));
  __made->QueryInterface(__device);
  __made->QueryInterface(__context);
  __made->Release();
  if (__level != nullptr)
    *__level = __levels != nullptr && __count != 0 ? __levels[0] : D3D_FEATURE_LEVEL_11_0;
  return S_OK;
}
