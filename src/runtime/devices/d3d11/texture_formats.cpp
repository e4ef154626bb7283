#include "runtime/devices/d3d11/texture_formats.h"

namespace reamp::runtime::d3d11 {
namespace {

#define REAMP_FORMAT(channels, suffix, scalar, ...)                                                          \
  TextureFormat {                                                                                            \
    DXGI_FORMAT_##channels##_##suffix, DXGI_FORMAT_##channels##_TYPELESS, REAMP_TEXEL_##scalar, __VA_ARGS__  \
  }
#define REAMP_INTEGERS(channels, ...)                                                                        \
  REAMP_FORMAT(channels, SINT, INT, __VA_ARGS__), REAMP_FORMAT(channels, UINT, UINT, __VA_ARGS__)
#define REAMP_8_BITS(channels, components, bits)                                                             \
  REAMP_INTEGERS(channels, components, bits), REAMP_FORMAT(channels, SNORM, NORM, components, bits),         \
      REAMP_FORMAT(channels, UNORM, UNORM, components, bits)
#define REAMP_16_BITS(channels, components)                                                                  \
  REAMP_8_BITS(channels, components, 16), REAMP_FORMAT(channels, FLOAT, FLOAT, components, 16)
#define REAMP_32_BITS(channels, components)                                                                  \
  REAMP_INTEGERS(channels, components, 32), REAMP_FORMAT(channels, FLOAT, FLOAT, components, 32)

constexpr TextureFormat kFormats[] = {
    REAMP_8_BITS(R8, 1, 8),
    REAMP_8_BITS(R8G8, 2, 8),
    REAMP_8_BITS(R8G8B8A8, 4, 8),
    REAMP_16_BITS(R16, 1),
    REAMP_16_BITS(R16G16, 2),
    REAMP_16_BITS(R16G16B16A16, 4),
    REAMP_32_BITS(R32, 1),
    REAMP_32_BITS(R32G32, 2),
    REAMP_32_BITS(R32G32B32, 3),
    REAMP_32_BITS(R32G32B32A32, 4),
    REAMP_FORMAT(R32G32, UINT, DOUBLE, 1, 64),
    REAMP_FORMAT(R32G32B32A32, UINT, DOUBLE, 2, 64),
    REAMP_FORMAT(B8G8R8A8, UNORM, UNORM, 4, 8, true),
};

#undef REAMP_32_BITS
#undef REAMP_16_BITS
#undef REAMP_8_BITS
#undef REAMP_INTEGERS
#undef REAMP_FORMAT

} // namespace

const TextureFormat* findFormat(const reamp_texture_shape& texel, DXGI_FORMAT format) {
  for (const TextureFormat& each : kFormats)
    if (each.scalar == texel.scalar && each.components == texel.components &&
        (texel.bits == 0 || each.bits == texel.bits) &&
        (format == DXGI_FORMAT_UNKNOWN || each.format == format))
      return &each;
  return nullptr;
}

} // namespace reamp::runtime::d3d11
