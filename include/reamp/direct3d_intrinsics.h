// HLSL's helper functions, which work on every device.
#pragma once

#include <reamp/detail/namespace.h>

extern "C" {
float __reamp_math_floor_f32(float x) restrict(amp);
}

namespace Concurrency {
namespace reamp_detail {

// The slope of Perlin noise at a whole number, in [-1, 1).
inline float noise_slope(unsigned cell) restrict(amp) {
  unsigned hash = (cell ^ cell >> 15) * 0x9E3779B1u + 0x7F4A7C15u;
  hash = (hash ^ hash >> 13) * 0x9E3779B1u;
  return static_cast<float>(hash >> 16) * (1.0f / 32768) - 1;
}

} // namespace reamp_detail

namespace direct3d {

// clang-format off
inline int abs(int x) restrict(amp)                        { return x < 0 ? -x : x; }
inline int sign(int x) restrict(amp)                       { return (x > 0) - (x < 0); }
inline int imax(int x, int y) restrict(amp)                { return x > y ? x : y; }
inline int imin(int x, int y) restrict(amp)                { return x < y ? x : y; }
inline unsigned umax(unsigned x, unsigned y) restrict(amp) { return x > y ? x : y; }
inline unsigned umin(unsigned x, unsigned y) restrict(amp) { return x < y ? x : y; }
inline int clamp(int x, int low, int high) restrict(amp)   { return imin(imax(x, low), high); }

inline unsigned countbits(unsigned x) restrict(amp)   { return static_cast<unsigned>(__builtin_popcount(x)); }
inline unsigned reversebits(unsigned x) restrict(amp) { return __builtin_bitreverse32(x); }
inline int firstbitlow(int x) restrict(amp)           { return __builtin_ctzg(static_cast<unsigned>(x), -1); }

inline int mad(int x, int y, int z) restrict(amp)                     { return x * y + z; }
inline unsigned mad(unsigned x, unsigned y, unsigned z) restrict(amp) { return x * y + z; }
inline float mad(float x, float y, float z) restrict(amp)             { return x * y + z; }
inline double mad(double x, double y, double z) restrict(amp)         { return x * y + z; }

inline float rcp(float x) restrict(amp)              { return 1 / x; }
inline double rcp(double x) restrict(amp)            { return 1 / x; }
inline float radians(float degrees) restrict(amp)    { return degrees * 0.0174532925f; }
inline float step(float edge, float x) restrict(amp) { return x >= edge ? 1.0f : 0.0f; }
// clang-format on

// The highest bit that differs from the sign, counted from bit 0.
inline int firstbithigh(int x) restrict(amp) {
  return 31 - __builtin_clzg(static_cast<unsigned>(x < 0 ? ~x : x), 32);
}

// As in Direct3D, NaN gives `low`.
inline float clamp(float x, float low, float high) restrict(amp) {
  const float raised = x > low ? x : low;
  return raised < high ? raised : high;
}

inline float saturate(float x) restrict(amp) {
  return clamp(x, 0.0f, 1.0f);
}

inline float smoothstep(float low, float high, float x) restrict(amp) {
  const float t = saturate((x - low) / (high - low));
  return t * t * (3 - 2 * t);
}

inline float noise(float x) restrict(amp) {
  const float start = __reamp_math_floor_f32(x);
  const unsigned cell = static_cast<unsigned>(static_cast<int>(start));
  const float t = x - start;
  const float left = reamp_detail::noise_slope(cell) * t;
  const float right = reamp_detail::noise_slope(cell + 1) * (t - 1);
  return 2 * (left + (right - left) * t * t * t * (10 + t * (6 * t - 15)));
}

} // namespace direct3d
} // namespace Concurrency
