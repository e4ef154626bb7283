// The fast functions that build on a device's native approximations.
#pragma once

#include <reamp/detail/intrinsics.h>
#include <reamp/detail/precise_functions.h>

namespace Concurrency {
namespace reamp_detail {
namespace fast {

// `fast::name` finds the definition below where there is one, and else the precise one.
using namespace precise;

constexpr float log2_of_e = 1.44269504f;

// clang-format off
inline float sin(float x) restrict(amp)   { return __reamp_native_sin(x); }
inline float cos(float x) restrict(amp)   { return __reamp_native_cos(x); }
inline float exp2(float x) restrict(amp)  { return __reamp_native_exp2(x); }
inline float log2(float x) restrict(amp)  { return __reamp_native_log2(x); }
inline float sqrt(float x) restrict(amp)  { return __reamp_native_sqrt(x); }
inline float rsqrt(float x) restrict(amp) { return __reamp_native_rsqrt(x); }

inline float tan(float x) restrict(amp)   { return fast::sin(x) / fast::cos(x); }
inline float exp(float x) restrict(amp)   { return fast::exp2(x * log2_of_e); }
inline float log(float x) restrict(amp)   { return fast::log2(x) * 0.693147181f; }
inline float log10(float x) restrict(amp) { return fast::log2(x) * 0.301029996f; }
// clang-format on

inline void sincos(float x, float* sine, float* cosine) restrict(amp) {
  *sine = fast::sin(x);
  *cosine = fast::cos(x);
}

inline float pow(float x, float y) restrict(amp) {
  // Squares are the commonest powers by far, and programs expect them to be exact.
  if (y == 2)
    return x * x;
  const float base = opencl_math::fabs(x);
  const float size = y == 0 || base == 1 ? 1 : fast::exp2(y * fast::log2(base));
  if (opencl_math::floor(y) != y)
    return x < 0 && !format_of<float>::is_infinite(x) ? format_of<float>::quiet_nan() : size;
  const bool odd = 2 * opencl_math::floor(0.5f * y) != y;
  return opencl_math::copysign(size, odd ? x : 1.0f);
}

// Half of e^|x|, which stays finite a little longer than the whole.
inline float half_exp(float x) restrict(amp) {
  return fast::exp2(opencl_math::fabs(x) * log2_of_e - 1);
}

inline float cosh(float x) restrict(amp) {
  const float half = half_exp(x);
  return half + 0.25f / half;
}

// Near 0 the exponentials cancel, so these two use their Taylor series there.
inline float sinh(float x) restrict(amp) {
  const float square = x * x;
  const float series = x * (1 + square * (1.0f / 6 + square * (1.0f / 120 + square * (1.0f / 5040))));
  const float half = half_exp(x);
  return square < 0.25f ? series : opencl_math::copysign(half - 0.25f / half, x);
}

inline float tanh(float x) restrict(amp) {
  const float square = x * x;
  const float series = x * (1 + square * (-1.0f / 3 + square * (2.0f / 15 + square * (-17.0f / 315))));
  const float size = 1 - 2 / (fast::exp2(opencl_math::fabs(x) * (2 * log2_of_e)) + 1);
  return square < 0.0625f ? series : opencl_math::copysign(size, x);
}

} // namespace fast
} // namespace reamp_detail
} // namespace Concurrency
