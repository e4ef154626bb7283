// A program's own use of Direct3D, which shares no code with Reamp's.
#pragma once

#include "kernels/kernel_checks.h"

#include <d3d11.h>
#include <gmock/gmock.h>
#include <wrl/client.h>

using Microsoft::WRL::ComPtr;

#define EXPECT_REFUSAL(statement, text)                                                                      \
  EXPECT_THAT([&] { statement; },                                                                            \
              testing::ThrowsMessage<concurrency::runtime_exception>(testing::HasSubstr(text)))

inline void succeed(HRESULT result, int line = __builtin_LINE()) {
  if (FAILED(result))
    throw std::runtime_error("Direct3D refused the call at line " + std::to_string(line));
}

inline ULONG referencesTo(IUnknown* object) {
  object->AddRef();
  return object->Release();
}

/// Takes over the reference that a get_ function gives.
template <class Interface>
ComPtr<Interface> owned(IUnknown* object) {
  ComPtr<Interface> result;
  succeed(object->QueryInterface(IID_PPV_ARGS(&result)));
  object->Release();
  return result;
}

class OwnDevice {
public:
  explicit OwnDevice(D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0, UINT flags = 0) {
    succeed(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, flags, &level, 1, D3D11_SDK_VERSION,
                              &device, nullptr, &context));
  }
  explicit OwnDevice(IUnknown* reference) : device(owned<ID3D11Device>(reference)) {
    device->GetImmediateContext(&context);
  }

  concurrency::accelerator_view view() const {
    return concurrency::direct3d::create_accelerator_view(device.Get());
  }

  ComPtr<ID3D11Buffer> bufferOf(const Words& words,
                                UINT bindings = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS,
                                UINT flags = D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS) const {
    const D3D11_BUFFER_DESC request{UINT(words.size() * 4), D3D11_USAGE_DEFAULT, bindings, 0, flags, 0};
    const D3D11_SUBRESOURCE_DATA data{words.data(), 0, 0};
    ComPtr<ID3D11Buffer> buffer;
    succeed(device->CreateBuffer(&request, &data, &buffer));
    return buffer;
  }

  ComPtr<ID3D11UnorderedAccessView> writableViewOf(ID3D11Buffer* buffer, UINT first, UINT count) const {
    const D3D11_UNORDERED_ACCESS_VIEW_DESC request{
        DXGI_FORMAT_R32_TYPELESS, D3D11_UAV_DIMENSION_BUFFER, {{first, count, D3D11_BUFFER_UAV_FLAG_RAW}}};
    ComPtr<ID3D11UnorderedAccessView> view;
    succeed(device->CreateUnorderedAccessView(buffer, &request, &view));
    return view;
  }

  void write(ID3D11Buffer* buffer, const Words& words) const {
    const D3D11_BOX box{0, 0, 0, UINT(words.size() * 4), 1, 1};
    context->UpdateSubresource(buffer, 0, &box, words.data(), 0, 0);
  }

  Words read(ID3D11Buffer* buffer, UINT count) const {
    const D3D11_BUFFER_DESC request{count * 4, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ, 0, 0};
    const D3D11_BOX box{0, 0, 0, count * 4, 1, 1};
    ComPtr<ID3D11Buffer> staging;
    succeed(device->CreateBuffer(&request, nullptr, &staging));
    context->CopySubresourceRegion(staging.Get(), 0, 0, 0, 0, buffer, 0, &box);
    return rowsOf(staging.Get(), 0, count, 1);
  }

  /// Of a format with one word for each texel.
  ComPtr<ID3D11Texture2D> textureOf(UINT width, const Words& texels, DXGI_FORMAT format) const {
    const D3D11_TEXTURE2D_DESC request{width,
                                       UINT(texels.size() / width),
                                       1,
                                       1,
                                       format,
                                       {1, 0},
                                       D3D11_USAGE_DEFAULT,
                                       D3D11_BIND_SHADER_RESOURCE,
                                       0,
                                       0};
    const D3D11_SUBRESOURCE_DATA data{texels.data(), width * 4, 0};
    ComPtr<ID3D11Texture2D> texture;
    succeed(device->CreateTexture2D(&request, &data, &texture));
    return texture;
  }

  Words read(ID3D11Texture2D* texture, UINT level = 0) const {
    D3D11_TEXTURE2D_DESC request;
    texture->GetDesc(&request);
    request.Usage = D3D11_USAGE_STAGING;
    request.BindFlags = 0;
    request.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ComPtr<ID3D11Texture2D> staging;
    succeed(device->CreateTexture2D(&request, nullptr, &staging));
    context->CopyResource(staging.Get(), texture);
    return rowsOf(staging.Get(), level, request.Width >> level, request.Height >> level);
  }

  ComPtr<ID3D11Device> device;
  ComPtr<ID3D11DeviceContext> context;

private:
  Words rowsOf(ID3D11Resource* staging, UINT level, UINT width, UINT height) const {
    D3D11_MAPPED_SUBRESOURCE mapped;
    succeed(context->Map(staging, level, D3D11_MAP_READ, 0, &mapped));
    Words words(width * height);
    for (UINT row = 0; row < height; ++row)
      std::memcpy(&words[row * width], static_cast<char*>(mapped.pData) + row * mapped.RowPitch, width * 4);
    context->Unmap(staging, level);
    return words;
  }
};

inline void mixOnDevice(concurrency::array<unsigned>& data) {
  concurrency::parallel_for_each(
      data.extent, [&data](concurrency::index<1> i) restrict(amp) { data[i] = mix(data[i], i[0]); });
}

inline Words mixed(const Words& words) {
  return tabulate<unsigned>(words.size(), [&](int i) { return mix(words[i], i); });
}
