#include "reference.h"

#include <mpfr.h>

#include <cmath>
#include <limits>
#include <type_traits>

namespace {

/// Every operation below rounds towards zero.
constexpr mpfr_rnd_t kDown = MPFR_RNDZ;

class Real {
public:
  Real(mpfr_prec_t precision, double value) {
    mpfr_init2(number_, precision);
    mpfr_set_d(number_, value, kDown);
    mpfr_setsign(number_, number_, std::signbit(value), kDown);
  }
  /// With room for the result of an inner operation.
  explicit Real(mpfr_srcptr result) : Real(mpfr_get_prec(result) + 16, 0) {}
  Real(const Real&) = delete;
  Real& operator=(const Real&) = delete;
  ~Real() { mpfr_clear(number_); }

  operator mpfr_ptr() { return number_; }
  mpfr_ptr operator->() { return number_; }

private:
  mpfr_t number_;
};

using Unary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
using Binary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

template <Unary Root>
int reciprocal(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  Real root(result);
  Root(root, x, rounding);
  return mpfr_ui_div(result, 1, root, rounding);
}

int scalb(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr exponent, mpfr_rnd_t rounding) {
  Real power(result);
  mpfr_exp2(power, exponent, mpfr_sgn(exponent) < 0 ? MPFR_RNDU : MPFR_RNDD); // stays finite and above 0
  return mpfr_mul(result, x, power, rounding);
}

int phi(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  Real argument(result);
  mpfr_sqrt_ui(argument, 2, rounding);
  mpfr_div(argument, x, argument, rounding);
  mpfr_neg(argument, argument, rounding);
  const int inexact = mpfr_erfc(result, argument, rounding);
  mpfr_div_2ui(result, result, 1, rounding);
  return inexact;
}

/// The x with erf(x) = value and erfc(x) = complement, for a value of at least 0. The one of the two that is
/// at most 0.5 must be exact. Bisection finds the first digits, and Newton's method doubles them.
int invertErrorFunction(mpfr_ptr x, double value, double complement) {
  if (!(complement > 0) || value == 0)
    return mpfr_set_d(x, value == 0 ? 0 : complement == 0 ? INFINITY : NAN, kDown);
  const bool inTail = complement < 0.5;
  long double low = inTail ? 0.25L : value / 2.0L, high = inTail ? 28 : value;
  for (int step = 0; step < 48; ++step) {
    const long double middle = (low + high) / 2;
    ((inTail ? std::erfc(middle) > complement : std::erf(middle) < value) ? low : high) = middle;
  }
  mpfr_set_ld(x, low, kDown);
  Real excess(x), step(x);
  (inTail ? mpfr_erfc : mpfr_erf)(excess, x, kDown);
  mpfr_sub_d(excess, excess, inTail ? complement : value, kDown);
  mpfr_sqr(step, x, kDown);
  mpfr_exp(step, step, kDown);
  mpfr_mul(step, step, excess, kDown);
  mpfr_mul_d(step, step, (inTail ? 1 : -1) * std::sqrt(M_PI) / 2, kDown);
  return mpfr_add(x, x, step, kDown);
}

int erfinv(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  const double size = std::fabs(mpfr_get_d(x, rounding));
  invertErrorFunction(result, size, 1 - size);
  return mpfr_copysign(result, result, x, rounding);
}

int erfcinv(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  const double given = mpfr_get_d(x, rounding);
  invertErrorFunction(result, std::fabs(1 - given), given > 1 ? 2 - given : given);
  return mpfr_setsign(result, result, given > 1, rounding);
}

int probit(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  Real inverse(result), factor(result);
  mpfr_mul_2ui(factor, x, 1, rounding);
  erfcinv(inverse, factor, rounding);
  mpfr_sqrt_ui(factor, 2, rounding);
  mpfr_mul(inverse, inverse, factor, rounding);
  return mpfr_d_sub(result, 0, inverse, rounding);
}

// clang-format off
Unary unaryOf(Function function) {
  switch (function) {
#define SAME_NAME(name) case Function::name: return mpfr_##name;
  SAME_NAME(acos) SAME_NAME(acosh) SAME_NAME(asin) SAME_NAME(asinh) SAME_NAME(atan) SAME_NAME(atanh)
  SAME_NAME(cbrt) SAME_NAME(cos) SAME_NAME(cosh) SAME_NAME(cospi) SAME_NAME(erf) SAME_NAME(erfc)
  SAME_NAME(exp) SAME_NAME(exp10) SAME_NAME(exp2) SAME_NAME(expm1) SAME_NAME(log) SAME_NAME(log10)
  SAME_NAME(log1p) SAME_NAME(log2) SAME_NAME(sin) SAME_NAME(sinh) SAME_NAME(sinpi) SAME_NAME(sqrt)
  SAME_NAME(tan) SAME_NAME(tanh) SAME_NAME(tanpi)
  case Function::ceil:      return mpfr_rint_ceil;
  case Function::erfcinv:   return erfcinv;
  case Function::erfinv:    return erfinv;
  case Function::fabs:      return mpfr_abs;
  case Function::floor:     return mpfr_rint_floor;
  case Function::nearbyint: return mpfr_rint_roundeven;
  case Function::phi:       return phi;
  case Function::probit:    return probit;
  case Function::rcbrt:     return reciprocal<mpfr_cbrt>;
  case Function::round:     return mpfr_rint_round;
  case Function::rsqrt:     return reciprocal<mpfr_sqrt>;
  case Function::tgamma:    return mpfr_gamma;
  case Function::trunc:     return mpfr_rint_trunc;
  default:                  return nullptr;
  }
}

Binary binaryOf(Function function) {
  switch (function) {
  SAME_NAME(atan2) SAME_NAME(copysign) SAME_NAME(fmod) SAME_NAME(hypot) SAME_NAME(pow) SAME_NAME(remainder)
  case Function::fdim:  return mpfr_dim;
  case Function::fmax:  return mpfr_max;
  case Function::fmin:  return mpfr_min;
  case Function::scalb: return scalb;
  default:              return nullptr;
  }
}
// clang-format on

/// An inexact result is made odd, so that rounding it again gives what one rounding would.
template <class T>
TrueValue<T> trueValue(Real& result, int inexact) {
  if (inexact != 0 && mpfr_regular_p(result) && mpfr_min_prec(result) < mpfr_get_prec(result))
    (mpfr_signbit(result) ? mpfr_nextbelow : mpfr_nextabove)(result);
  const long double value = mpfr_get_ld(result, MPFR_RNDN);
  if constexpr (std::is_same_v<T, float>)
    return {value, mpfr_get_flt(result, MPFR_RNDN)};
  else
    return {value, mpfr_get_d(result, MPFR_RNDN)};
}

/// MPFR has no denormals, so the functions that are about the format come from the host's library.
template <class T>
TrueResults<T> resultsAboutTheFormat(Function function, Arguments<T> in) {
  const auto real = [](T value, int whole = 0) { return TrueResults<T>{{value, value}, {}, whole}; };
  int exponent = 0;
  const T fraction = std::frexp(in.x, &exponent);
  // clang-format off
  switch (function) {
  case Function::fpclassify: return real(0, portableWhole(function, in.x, std::fpclassify(in.x)));
  case Function::frexp:      return real(fraction, exponent);
  case Function::ilogb:      return real(0, portableWhole(function, in.x, std::ilogb(in.x)));
  case Function::isfinite:   return real(0, std::isfinite(in.x));
  case Function::isinf:      return real(0, std::isinf(in.x));
  case Function::isnan:      return real(0, std::isnan(in.x));
  case Function::isnormal:   return real(0, std::isnormal(in.x));
  case Function::logb:       return real(std::logb(in.x));
  case Function::nextafter:  return real(std::nextafter(in.x, in.y));
  case Function::signbit:    return real(0, std::signbit(in.x));
  default:                   return real(NAN);
  }
  // clang-format on
}

} // namespace

template <class T>
TrueResults<T> trueResults(Function function, Arguments<T> in) {
  constexpr int digits = std::numeric_limits<T>::digits;
  Real x(digits, in.x), y(digits, in.y), z(digits, in.z), result(digits + 11, 0);
  const auto value = [&](int inexact) { return trueValue<T>(result, inexact); };
  if (const Unary unary = unaryOf(function))
    return {value(unary(result, x, kDown)), {}};
  if (const Binary binary = binaryOf(function))
    return {value(binary(result, x, y, kDown)), {}};

  int sign = 0;
  long quotient = 0;
  switch (function) {
  case Function::fma:
    return {value(mpfr_fma(result, x, y, z, kDown)), {}};
  case Function::ldexp:
  case Function::scalbn:
    return {value(mpfr_mul_2si(result, x, in.n, kDown)), {}};
  case Function::lgamma:
    return {value(mpfr_lgamma(result, &sign, x, kDown)), {}, sign};
  case Function::modf:
    return {value(mpfr_frac(result, x, kDown)), value(mpfr_rint_trunc(result, x, kDown))};
  case Function::remquo:
    return {value(mpfr_remquo(result, &quotient, x, y, kDown)), {}, static_cast<int>(quotient % 8)};
  case Function::sincos:
    return {value(mpfr_sin(result, x, kDown)), value(mpfr_cos(result, x, kDown))};
  default:
    return resultsAboutTheFormat(function, in);
  }
}

template TrueResults<float> trueResults(Function, Arguments<float>);
template TrueResults<double> trueResults(Function, Arguments<double>);
