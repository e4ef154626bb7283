// The precise functions whose results are exact. Those that look into a number work on its bits, which hold
// even where arithmetic flushes denormals.
#pragma once

#include <reamp/detail/math_builtins.h>

namespace Concurrency {
namespace reamp_detail {
namespace precise {

// `precise::name` finds our own definition where there is one, and else OpenCL's.
using namespace opencl_math;

// OpenCL's, which serves inside other functions, may round twice on a device that has to emulate it.
inline float fma(float x, float y, float z) restrict(amp) {
  return __builtin_fmaf(x, y, z);
}

inline double fma(double x, double y, double z) restrict(amp) {
  return __builtin_fma(x, y, z);
}

template <class T>
int signbit(T x) restrict(amp) {
  return format_of<T>::is_negative(x);
}

template <class T>
int ilogb(T x) restrict(amp) {
  typedef format_of<T> format;
  if (!format::is_finite(x))
    return format::is_nan(x) ? FP_ILOGBNAN : __INT_MAX__;
  return format::is_zero(x) ? FP_ILOGB0 : format::exponent(x);
}

template <class T>
T logb(T x) restrict(amp) {
  typedef format_of<T> format;
  if (!format::is_finite(x))
    return x * x;
  return format::is_zero(x) ? -format::infinity() : static_cast<T>(format::exponent(x));
}

template <class T>
T frexp(T x, int* exponent) restrict(amp) {
  typedef format_of<T> format;
  const bool ordinary = format::is_finite(x) && !format::is_zero(x);
  const auto fraction = (format::magnitude(x) << format::missing_digits(x)) % format::smallest_normal;
  *exponent = ordinary ? format::exponent(x) + 1 : 0;
  return ordinary ? format::with_sign_of(x, format::magnitude(T(0.5)) | fraction) : x;
}

template <class T>
T nextafter(T x, T towards) restrict(amp) {
  typedef format_of<T> format;
  if (format::is_nan(x) || format::is_nan(towards))
    return format::quiet_nan();
  const auto size = format::magnitude(x), goal = format::magnitude(towards);
  if (size == 0)
    return format::with_sign_of(towards, goal != 0);
  const bool shrinks = goal < size || format::is_negative(x) != format::is_negative(towards);
  return format::with_sign_of(x, shrinks ? size - 1 : size + (goal > size));
}

template <class T>
T nearbyint(T x) restrict(amp) {
  return opencl_math::rint(x);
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

template <class T>
T scalbn(T x, int exponent) restrict(amp) {
  return precise::ldexp(x, exponent);
}

template <class T>
T scalb(T x, T exponent) restrict(amp) {
  if (!format_of<T>::is_finite(exponent))
    return x * (exponent < 0 ? 0 : exponent);
  const T beyond_every_range = 4096;
  const T whole = opencl_math::trunc(exponent);
  const T bounded = opencl_math::fmin(opencl_math::fmax(whole, -beyond_every_range), beyond_every_range);
  int own_exponent;
  const T fraction = precise::frexp(x, &own_exponent) * opencl_math::exp2(exponent - whole);
  return precise::ldexp(fraction, own_exponent + static_cast<int>(bounded));
}

// Long division of two floats' digits, eight bits a step. libclc's takes no denormals.
class float_division {
  typedef format_of<float> format;

public:
  float_division(float x, float y) restrict(amp)
      : x_(x), is_defined_(format::is_finite(x) && !format::is_nan(y) && !format::is_zero(y)) {
    const int gap = format::is_finite(y) ? format::scale(x) - format::scale(y) : -2;
    // A divisor that is four times the larger has the effect of any larger one.
    divisor_ = (is_defined_ ? format::significand(y) : 1) << (gap < -1 ? 2 : gap < 0 ? 1 : 0);
    scale_ = format::scale(gap < 0 ? x : y);
    rest_ = static_cast<int>(format::significand(x));
    int left = gap < 0 ? 0 : gap;
    do {
      const int step = left < 8 ? left : 8;
      const unsigned dividend = static_cast<unsigned>(rest_) << step, digits = dividend / divisor_;
      quotient_ = (quotient_ << step) + digits;
      rest_ = static_cast<int>(dividend - digits * divisor_);
      left -= step;
    } while (left > 0);
  }

  void round_to_nearest_even() restrict(amp) {
    const bool up = 2 * static_cast<unsigned>(rest_) + quotient_ % 2 > divisor_;
    quotient_ += up;
    rest_ -= up ? static_cast<int>(divisor_) : 0;
  }

  int low_quotient() const restrict(amp) { return static_cast<int>(quotient_ % 128); }

  float rest() const restrict(amp) {
    const float unit = format::with_sign_of(x_, format::magnitude(format::power_of_two(scale_)));
    const float rest = static_cast<float>(rest_) * format::power_of_two(1 - format::digits) * unit;
    return is_defined_ ? rest : format::quiet_nan();
  }

private:
  float x_;
  bool is_defined_;
  unsigned divisor_, quotient_ = 0;
  int rest_, scale_;
};

inline float fmod(float x, float y) restrict(amp) {
  return float_division(x, y).rest();
}

inline double fmod(double x, double y) restrict(amp) {
  return opencl_math::fmod(x, y);
}

inline float remquo(float x, float y, int* quotient) restrict(amp) {
  float_division division(x, y);
  division.round_to_nearest_even();
  *quotient = precise::signbit(x) == precise::signbit(y) ? division.low_quotient() : -division.low_quotient();
  return division.rest();
}

inline double remquo(double x, double y, int* quotient) restrict(amp) {
  return opencl_math::remquo(x, y, quotient);
}

template <class T>
T remainder(T x, T y) restrict(amp) {
  int unused;
  return precise::remquo(x, y, &unused);
}

} // namespace precise
} // namespace reamp_detail
} // namespace Concurrency
