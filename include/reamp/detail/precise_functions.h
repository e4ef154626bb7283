// The precise functions that OpenCL C lacks, or computes less well than AMP demands.
#pragma once

#include <reamp/detail/math_builtins.h>

namespace Concurrency {
namespace reamp_detail {
namespace precise {

// `precise::name` finds the definition below where there is one, and else OpenCL's.
using namespace opencl_math;

template <class T>
int signbit(T x) restrict(amp) {
  return format_of<T>::is_negative(x);
}

template <class T>
int ilogb(T x) restrict(amp) {
  return format_of<T>::is_nan(x) ? FP_ILOGBNAN : x == 0 ? FP_ILOGB0 : opencl_math::ilogb(x);
}

template <class T>
T nearbyint(T x) restrict(amp) {
  return opencl_math::rint(x);
}

template <class T>
T rcbrt(T x) restrict(amp) {
  return opencl_math::rootn(x, -3);
}

// libclc's loses denormals and NaN. Three factors span every exponent, and the first two are so chosen
// that only the last product rounds.
template <class T>
T ldexp(T x, int exponent) restrict(amp) {
  typedef format_of<T> format;
  const int up = format::max_exponent, down = format::min_exponent;
  for (int factor = 0; factor < 2; ++factor) {
    const int step = exponent > up ? up : exponent < down ? down + format::digits : 0;
    x *= format::power_of_two(step);
    exponent -= step;
  }
  return x * format::power_of_two(exponent > up ? up : exponent < down ? down : exponent);
}

inline float pow(float x, float y) restrict(amp) {
  return opencl_math::pow(x, y);
}

// libclc's goes wrong for the largest exponents, and all from 2^64 on have the same effect.
inline double pow(double x, double y) restrict(amp) {
  const double largest = format_of<double>::power_of_two(64);
  const bool huge = opencl_math::fabs(y) > largest;
  return opencl_math::pow(x, huge ? opencl_math::copysign(largest, y) : y);
}

template <class T>
T scalbn(T x, int exponent) restrict(amp) {
  return precise::ldexp(x, exponent);
}

template <class T>
T scalb(T x, T exponent) restrict(amp) {
  const T beyond_every_range = 4096;
  if (opencl_math::floor(exponent) != exponent || format_of<T>::is_infinite(exponent))
    return x * opencl_math::exp2(exponent);
  const T bounded = opencl_math::fmin(opencl_math::fmax(exponent, -beyond_every_range), beyond_every_range);
  return precise::ldexp(x, static_cast<int>(bounded));
}

template <class T>
void sincos(T x, T* sine, T* cosine) restrict(amp) {
  *sine = opencl_math::sincos(x, cosine);
}

// The float forms of the functions below are the double ones, rounded.
template <class T>
T tanpi(T x) restrict(amp) {
  return static_cast<T>(opencl_math::tanpi(static_cast<double>(x)));
}

template <class T>
T lgamma(T x, int* sign) restrict(amp) {
  const double wide = x;
  const bool negative_lobe = wide < 0 && opencl_math::sinpi(wide) < 0;
  *sign = negative_lobe || (wide == 0 && format_of<double>::is_negative(wide)) ? -1 : 1;
  int unused;
  return static_cast<T>(opencl_math::lgamma_r(wide, &unused));
}

// The gamma function in two factors, since its reciprocal is still of use where the product overflows.
struct gamma_factors {
  double first, second;
};

// Stirling's series, for x from 12 to 200.
inline gamma_factors gamma_of_large(double x) restrict(amp) {
  const double root_of_two_pi = 2.5066282746310007;
  const double r = 1 / (x * x);
  const double tail = 1.0 / 1188 + r * (-691.0 / 360360 + r * (1.0 / 156));
  const double series = (1.0 / 12 + r * (-1.0 / 360 + r * (1.0 / 1260 + r * (-1.0 / 1680 + r * tail)))) / x;
  const double half_power = opencl_math::pow(x, 0.5 * x - 0.25);
  const double scale = opencl_math::fma(root_of_two_pi, opencl_math::expm1(series), root_of_two_pi);
  return {half_power * opencl_math::exp(-x) * scale, half_power};
}

// Steps down to [1, 2], where the logarithm is so small that exp loses nothing.
inline gamma_factors gamma_of_small(double x) restrict(amp) {
  double product = 1;
  double reduced = x < 1 ? x + 1 : x;
  while (reduced > 2) {
    reduced -= 1;
    product *= reduced;
  }
  int unused;
  const double gamma = product * opencl_math::exp(opencl_math::lgamma_r(reduced, &unused));
  return {x < 1 ? gamma / x : gamma, 1};
}

template <class T>
T tgamma(T x) restrict(amp) {
  const double pi = 3.141592653589793;
  const double wide = x;
  if (format_of<T>::is_nan(x) || (wide < 0 && opencl_math::floor(wide) == wide))
    return format_of<T>::quiet_nan();
  const double size = opencl_math::fabs(wide);
  if (size < 1e-20)
    return static_cast<T>(1 / wide);
  const gamma_factors gamma = size < 12 ? gamma_of_small(size) : gamma_of_large(size < 200 ? size : 200);
  if (wide > 0)
    return static_cast<T>(gamma.first * gamma.second);
  return static_cast<T>(pi / (opencl_math::sinpi(wide) * size) / gamma.first / gamma.second);
}

// One step of Newton's method towards log(erfc(x)) = target, by the asymptotic series. It serves where
// erfc(x) itself is too close to underflow.
inline double refine_far_tail(double x, double target) restrict(amp) {
  const double root_of_pi = 1.772453850905516;
  const double r = 0.5 / (x * x);
  const double series = 1 + r * (-1 + r * (3 + r * (-15 + r * (105 - 945 * r))));
  return x - (opencl_math::fma(x, x, target) + opencl_math::log(x * root_of_pi / series)) / (2 * x + 1 / x);
}

// Solves erf(x) = value, which is also erfc(x) = complement, for x >= 0. Of the two, the one that is at
// most 0.5 must be exact. Each step of Halley's method triples the correct digits of a rough guess.
inline double solve_error_function(double value, double complement) restrict(amp) {
  const double half_root_of_pi = 0.886226925452758;
  const double root_of_half = 0.7071067811865476;
  if (!(complement > 0))
    return complement == 0 ? format_of<double>::infinity() : format_of<double>::quiet_nan();
  const bool in_tail = complement < 0.5;
  const double logarithm = opencl_math::log(complement);
  // Abramowitz and Stegun, 26.2.22.
  const double t = opencl_math::sqrt(2 * (0.6931471805599453 - logarithm));
  const double tail_guess = root_of_half * (t - (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t)));
  double x = in_tail ? tail_guess : half_root_of_pi * value;
  for (int step = 0; step < 3; ++step) {
    if (complement < 1e-290) {
      x = refine_far_tail(x, logarithm);
      continue;
    }
    const double excess = in_tail ? complement - opencl_math::erfc(x) : opencl_math::erf(x) - value;
    const double half_growth = opencl_math::exp(0.5 * x * x);
    const double newton = excess * half_growth * half_growth * half_root_of_pi;
    x -= newton / (1 + x * newton);
  }
  return x;
}

template <class T>
T erfinv(T x) restrict(amp) {
  const double size = opencl_math::fabs(x);
  return opencl_math::copysign(static_cast<T>(solve_error_function(size, 1 - size)), x);
}

template <class T>
T erfcinv(T x) restrict(amp) {
  const double wide = x;
  const double size = solve_error_function(opencl_math::fabs(1 - wide), wide > 1 ? 2 - wide : wide);
  return static_cast<T>(wide > 1 ? -size : size);
}

template <class T>
T phi(T x) restrict(amp) {
  return static_cast<T>(0.5 * opencl_math::erfc(-0.7071067811865476 * x));
}

template <class T>
T probit(T x) restrict(amp) {
  return static_cast<T>(0 - 1.4142135623730951 * precise::erfcinv(2.0 * x));
}

} // namespace precise
} // namespace reamp_detail
} // namespace Concurrency
