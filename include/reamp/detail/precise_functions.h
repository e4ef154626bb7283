// The gamma and error functions. With the headers below it, this completes the precise functions.
#pragma once

#include <reamp/detail/elementary_functions.h>

namespace Concurrency {
namespace reamp_detail {
namespace precise {

template <class T>
T erf(T x) restrict(amp) {
  return opencl_math::copysign(opencl_math::erf(x), x); // libclc's gives 0 for -0
}

// libclc's exponential flushes the denormal results, which the asymptotic series gives instead.
inline float erfc(float x) restrict(amp) {
  if (!(x > 9.25f && x < 11))
    return opencl_math::erfc(x);
  const float start = opencl_math::trunc(x * 256) * (1.0f / 256); // so short that its square is exact
  const float decay = opencl_math::exp(80 - start * start) * opencl_math::exp((start - x) * (start + x));
  const float series = polynomial(0.5f / (x * x), 1.0, -1.0, 3.0, -15.0, 105.0);
  return decay * series / x * 1.01827835e-35f; // e^-80 / sqrt(pi)
}

inline double erfc(double x) restrict(amp) {
  return opencl_math::erfc(x);
}

// The float forms of the functions below are the double ones, rounded.

// The reflection formula cancels where the result is small, so this steps up to about 1 instead, with the
// product of the steps in two doubles.
inline double log_gamma(double x) restrict(amp) {
  double product = 1, lost = 0;
  const bool steps_up = x < 0 && x > -64;
  for (; steps_up && x <= 0.5; x += 1) {
    const double next = product * x;
    lost = lost * x + opencl_math::fma(product, x, -next);
    product = next;
  }
  int unused;
  const double rest = opencl_math::lgamma_r(x, &unused);
  if (!steps_up)
    return rest;
  return product == 0 ? format_of<double>::infinity()
                      : (rest - lost / product) - precise::log(opencl_math::fabs(product));
}

template <class T>
T lgamma(T x, int* sign) restrict(amp) {
  const double wide = x;
  const bool negative_lobe = wide < 0 && is_odd(opencl_math::floor(wide));
  *sign = negative_lobe || (wide == 0 && format_of<double>::is_negative(wide)) ? -1 : 1;
  return static_cast<T>(log_gamma(wide));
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
  const double scale = opencl_math::fma(root_of_two_pi, precise::expm1(series), root_of_two_pi);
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
  return x - (opencl_math::fma(x, x, target) + precise::log(x * root_of_pi / series)) / (2 * x + 1 / x);
}

// Solves erf(x) = value, which is also erfc(x) = complement, for x >= 0. Of the two, the one that is at
// most 0.5 must be exact. Each step of Halley's method triples the correct digits of a rough guess.
inline double solve_error_function(double value, double complement) restrict(amp) {
  const double half_root_of_pi = 0.886226925452758;
  const double root_of_half = 0.7071067811865476;
  if (!(complement > 0))
    return complement == 0 ? format_of<double>::infinity() : format_of<double>::quiet_nan();
  const bool in_tail = complement < 0.5;
  const double logarithm = precise::log(complement);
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

// In the tail erfc magnifies the rounding error of its argument, so its slope takes that back.
template <class T>
T phi(T x) restrict(amp) {
  const double root_of_half = 0.7071067811865476, its_error = 4.833646656726457e-17;
  const double wide = x, argument = -root_of_half * wide;
  const double excess = opencl_math::fma(root_of_half, wide, argument) - its_error * wide;
  const double half = 0.5 * opencl_math::erfc(argument);
  const bool in_tail = argument > 1 && argument < 28;
  return static_cast<T>(in_tail ? half + half * (excess * (2 * argument + 1 / argument)) : half);
}

template <class T>
T probit(T x) restrict(amp) {
  // Subtracting from 0 would avoid the negative zero too, but a shader compiler may make that a negation.
  return x == T(0.5) ? T(0) : static_cast<T>(-1.4142135623730951 * precise::erfcinv(2.0 * x));
}

} // namespace precise
} // namespace reamp_detail
} // namespace Concurrency
