// The formats of Direct3D whose texels an AMP texture can hold.
#pragma once

#include "runtime/devices/d3d11/com.h"

#include <reamp/direct3d.h>

namespace reamp::runtime::d3d11 {

struct TextureFormat {
  DXGI_FORMAT format;
  DXGI_FORMAT typeless;
  reamp_texel_scalar scalar;
  uint32_t components;
  uint32_t bits;
  bool isBgra = false;
};

/// The first that has the texel's type, and the `format` unless that is unknown, and its bits unless they are
/// 0.
const TextureFormat* findFormat(const reamp_texture_shape& texel, DXGI_FORMAT format);

} // namespace reamp::runtime::d3d11
