// The trigonometric functions and roots that libclc lacks, or computes less well than AMP demands.
#pragma once

#include <reamp/detail/exponential_functions.h>

namespace Concurrency {
namespace reamp_detail {
namespace precise {

inline bool is_odd(double whole) restrict(amp) {
  return 2 * opencl_math::floor(0.5 * whole) != whole;
}

// libclc's give 0 for -0.
#define REAMP_DETAIL_KEEP_ZERO(name)                                                                         \
  template <class T>                                                                                         \
  T name(T x) restrict(amp) {                                                                                \
    return x == 0 ? x : opencl_math::name(x);                                                                \
  }
REAMP_DETAIL_KEEP_ZERO(asin)
REAMP_DETAIL_KEEP_ZERO(atan)
REAMP_DETAIL_KEEP_ZERO(sin)
REAMP_DETAIL_KEEP_ZERO(tan)
#undef REAMP_DETAIL_KEEP_ZERO

template <class T>
void sincos(T x, T* sine, T* cosine) restrict(amp) {
  const T found = opencl_math::sincos(x, cosine);
  *sine = x == 0 ? x : found;
}

// The zeros of these three have the signs that IEEE 754 gives them.
template <class T>
T sinpi(T x) restrict(amp) {
  const T sine = opencl_math::sinpi(x);
  return sine == 0 ? opencl_math::copysign(T(0), x) : sine;
}

template <class T>
T cospi(T x) restrict(amp) {
  const T cosine = opencl_math::cospi(x);
  return cosine == 0 ? 0 : cosine;
}

template <class T>
T tanpi(T x) restrict(amp) {
  const double pi = 3.141592653589793, rest_of_pi = 1.2246467991473532e-16;
  const double wide = x, whole = opencl_math::rint(wide), turns = wide - whole;
  const double angle = pi * turns, lost = opencl_math::fma(pi, turns, -angle) + rest_of_pi * turns;
  const double rough = opencl_math::tan(angle);
  const double tangent = rough + lost * (1 + rough * rough) / (1 - rough * lost);
  const double to_pole = 0.5 - opencl_math::fabs(turns);
  const double near_pole = opencl_math::copysign(0.3183098861837907 / to_pole, turns);
  const double zero = opencl_math::copysign(0.0, precise::is_odd(whole) ? -wide : wide);
  return static_cast<T>(turns == 0 ? zero : to_pole < 1e-9 ? near_pole : tangent);
}

// One step of Newton's method removes the errors of the root and the division. It must meet no denormal.
template <class T>
T rsqrt(T x) restrict(amp) {
  const T scale = x < T(1e-30) ? 65536 : 1, scaled = x * (scale * scale);
  const T rough = 1 / opencl_math::sqrt(scaled), root = scaled * rough;
  const T excess = opencl_math::fma(root, rough, T(-1)) + opencl_math::fma(scaled, rough, -root) * rough;
  return (excess == excess ? rough - T(0.5) * rough * excess : rough) * scale;
}

template <class T>
T cbrt(T x) restrict(amp) {
  return opencl_math::cbrt(precise::as_computed(x));
}

template <class T>
T rcbrt(T x) restrict(amp) {
  return opencl_math::rootn(precise::as_computed(x), -3);
}

} // namespace precise
} // namespace reamp_detail
} // namespace Concurrency
