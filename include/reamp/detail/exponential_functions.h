// The exponential functions and logarithms that libclc computes less well than AMP demands.
#pragma once

#include <reamp/detail/exact_functions.h>

namespace Concurrency {
namespace reamp_detail {
namespace precise {

// The first part is so short that its multiples are exact.
constexpr double log_2_high = 0.693145751953125, log_2_low = 1.4286068203094173e-6;

// The sum of the coefficients times the powers of x, from x^0 up.
template <class T>
T polynomial(T, double last) restrict(amp) {
  return static_cast<T>(last);
}

template <class T, class... Rest>
T polynomial(T x, double first, Rest... rest) restrict(amp) {
  return static_cast<T>(first) + x * precise::polynomial(x, rest...);
}

// A rounded sum, and what the rounding lost.
template <class T>
struct exact_sum {
  T value, lost;

  exact_sum(T larger, T smaller) restrict(amp) : value(larger + smaller), lost((larger - value) + smaller) {}
};

// libclc's float forms give 0 for a denormal, so the product makes those.
inline float exp(float x) restrict(amp) {
  const bool tiny = x < -87;
  return opencl_math::exp(tiny ? x + 37 : x) * (tiny ? 8.53304763e-17f : 1); // e^-37
}

inline double exp(double x) restrict(amp) {
  return opencl_math::exp(x);
}

inline float exp2(float x) restrict(amp) {
  const bool tiny = x < -125;
  return opencl_math::exp2(tiny ? x + 32 : x) * (tiny ? format_of<float>::power_of_two(-32) : 1);
}

inline double exp2(double x) restrict(amp) {
  return opencl_math::exp2(x);
}

// (e^r - 1 - r - r^2 / 2) / r^3, for an r of at most 0.347.
inline float exp_tail(float r) restrict(amp) {
  return polynomial(r, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320);
}

inline double exp_tail(double r) restrict(amp) {
  return polynomial(r, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880,
                    1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800, 1.0 / 87178291200);
}

// e^x as 2^k (1 + high + low), with a few more digits than T has.
template <class T>
struct exp_parts {
  typedef format_of<T> format;
  int k;
  T high, low;

  explicit exp_parts(T x) restrict(amp) {
    const T beyond_overflow = T(0.7 * (format::max_exponent + 2));
    const T bounded = x < -40 ? -40 : x > beyond_overflow ? beyond_overflow : x;
    const T whole = opencl_math::rint(bounded * T(1.4426950408889634));
    const exact_sum<T> r(bounded - whole * T(log_2_high), -whole * T(log_2_low));
    const T square = r.value * r.value;
    const exact_sum<T> start(r.value, T(0.5) * square);
    k = static_cast<int>(whole);
    high = start.value;
    low = square * r.value * exp_tail(r.value) + (start.lost + r.lost * (1 + r.value));
  }

  // 2^-exponent, but no less than what could show beside 1.
  static T inverse_power(int exponent) restrict(amp) {
    return format::power_of_two(exponent < 100 ? -exponent : -100);
  }

  static T scaled(T x, int exponent) restrict(amp) {
    return x * format::power_of_two(exponent / 2) * format::power_of_two(exponent - exponent / 2);
  }
};

template <class T>
T expm1(T x) restrict(amp) {
  const exp_parts<T> e(x);
  const exact_sum<T> start(1, -e.inverse_power(e.k)), sum(start.value, e.high);
  return opencl_math::copysign(e.scaled(sum.value + (sum.lost + start.lost + e.low), e.k), x);
}

inline float cosh(float x) restrict(amp) {
  const exp_parts<float> e(opencl_math::fabs(x));
  const exact_sum<float> sum(1, e.high);
  const float low = sum.lost + e.low;
  return e.scaled(sum.value + (low + e.inverse_power(2 * e.k) / (sum.value + low)), e.k - 1);
}

inline double cosh(double x) restrict(amp) {
  return opencl_math::cosh(x);
}

// Below 1 a Chebyshev fit serves, and above it the quotient is too small for its error to matter.
inline float tanh(float x) restrict(amp) {
  const float size = opencl_math::fabs(x), square = x * x;
  const float fit = polynomial(square, -0.333333332, 0.133333107, -0.0539634148, 0.0218295488, -0.00869784759,
                               0.00320680339, -0.000923500846, 0.000142793188);
  const float large = 1 - 2 / (opencl_math::exp(2 * size) + 1);
  return opencl_math::copysign(size < 1 ? size + size * (square * fit) : large, x);
}

inline double tanh(double x) restrict(amp) {
  return opencl_math::tanh(x);
}

// (2 atanh(s) - 2s) / s^3, from the square of an s of at most 0.172.
inline float atanh_tail(float square) restrict(amp) {
  return polynomial(square, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9);
}

inline double atanh_tail(double square) restrict(amp) {
  return polynomial(square, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11, 2.0 / 13, 2.0 / 15, 2.0 / 17,
                    2.0 / 19, 2.0 / 21);
}

// With x = 2^k (1 + f) and s = f / (2 + f), this is k log 2 + 2 atanh(s). The large terms are summed with
// their rounding errors, so that a division which is some ulp off hardly shows.
template <class T>
T log(T x) restrict(amp) {
  typedef format_of<T> format;
  const bool denormal = format::magnitude(x) < format::smallest_normal;
  const T enlarged = format::with_sign_of(T(1), format::magnitude(x) | format::magnitude(T(1))) - 1;
  const auto bits = format::magnitude(denormal ? enlarged : x);
  const auto root_of_half = format::magnitude(T(0.7071067811865476));
  const auto shifted = bits + (format::magnitude(T(1)) - root_of_half);
  const int exponent = static_cast<int>(shifted / format::smallest_normal) - format::max_exponent;
  const T k = static_cast<T>(exponent + (denormal ? format::min_exponent : 0));
  const T f = format::with_sign_of(T(1), shifted % format::smallest_normal + root_of_half) - 1;

  const T s = f / (2 + f), half_square = T(0.5) * f * f;
  const T small = s * (half_square + s * s * atanh_tail(s * s)) + k * T(log_2_low);
  const exact_sum<T> middle(f, -half_square), large(k * T(log_2_high), middle.value);
  const T special = x == 0 ? -format::infinity() : x < 0 ? format::quiet_nan() : x;
  return x > 0 && x < format::infinity() ? large.value + (small + (middle.lost + large.lost)) : special;
}

// Zero for a denormal on a device that flushes it. libclc looks at both the bits and the value, which must
// agree.
template <class T>
T as_computed(T x) restrict(amp) {
  return x == 0 ? format_of<T>::with_sign_of(x, 0) : x;
}

inline float pow(float x, float y) restrict(amp) {
  return opencl_math::pow(as_computed(x), as_computed(y));
}

// libclc's goes wrong for the largest exponents, and all from 2^64 on have the same effect.
inline double pow(double x, double y) restrict(amp) {
  const double largest = format_of<double>::power_of_two(64);
  const bool huge = opencl_math::fabs(y) > largest;
  return opencl_math::pow(x, huge ? opencl_math::copysign(largest, y) : y);
}

} // namespace precise
} // namespace reamp_detail
} // namespace Concurrency
