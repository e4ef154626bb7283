// OpenCL C's math functions, which reamp++ links into kernels, as overloads for float and double.
#pragma once

#include <reamp/detail/config.h>
#include <reamp/detail/math_table.h>

namespace Concurrency {
namespace reamp_detail {
namespace opencl_math {

#define REAMP_DETAIL_DECLARE(result, parameters, arguments, name, symbol)                                    \
  extern "C" result symbol parameters restrict(amp);                                                         \
  REAMP_DETAIL_MATH_FORWARD(result, parameters, arguments, name, symbol)

#define REAMP_DETAIL_ROW(name, signature, builtin, precise, fast, host)                                      \
  REAMP_DETAIL_IF_##builtin(                                                                                 \
      REAMP_DETAIL_MATH_##signature(REAMP_DETAIL_DECLARE, float, name, __reamp_math_##name##_f32)            \
          REAMP_DETAIL_MATH_##signature(REAMP_DETAIL_DECLARE, double, name, __reamp_math_##name##_f64))

REAMP_DETAIL_MATH_TABLE(REAMP_DETAIL_ROW)
#undef REAMP_DETAIL_ROW
#undef REAMP_DETAIL_DECLARE

} // namespace opencl_math

// Classification goes by the bits, which hold even where arithmetic flushes denormals.
template <class T, class Bits, int FractionBits>
struct float_format {
  static constexpr Bits sign = Bits(1) << (8 * sizeof(Bits) - 1);
  static constexpr Bits smallest_normal = Bits(1) << FractionBits;
  static constexpr Bits infinite = sign - smallest_normal;
  static constexpr int digits = FractionBits + 1;
  static constexpr int max_exponent = static_cast<int>(infinite >> FractionBits) / 2;
  static constexpr int min_exponent = 1 - max_exponent;

  // `exponent` must be that of a normal number.
  static T power_of_two(int exponent) restrict(amp) {
    return __builtin_bit_cast(T, static_cast<Bits>(exponent + max_exponent) << FractionBits);
  }

  static Bits magnitude(T x) restrict(amp) { return __builtin_bit_cast(Bits, x) & ~sign; }

  static T with_sign_of(T x, Bits size) restrict(amp) {
    return __builtin_bit_cast(T, Bits((__builtin_bit_cast(Bits, x) & sign) | size));
  }

  // A finite magnitude is significand * 2^(scale - FractionBits). A denormal's significand lacks leading
  // digits.
  static int scale(T x) restrict(amp) {
    const int field = static_cast<int>(magnitude(x) >> FractionBits);
    return (field > 0 ? field : 1) - max_exponent;
  }
  static Bits significand(T x) restrict(amp) {
    return magnitude(x) - (static_cast<Bits>(scale(x) - min_exponent) << FractionBits);
  }
  static int missing_digits(T x) restrict(amp) {
    return __builtin_clzg(Bits(significand(x) | 1)) - __builtin_clzg(Bits(smallest_normal));
  }
  static int exponent(T x) restrict(amp) { return scale(x) - missing_digits(x); }

  static bool is_zero(T x) restrict(amp) { return magnitude(x) == 0; }
  static bool is_negative(T x) restrict(amp) { return __builtin_bit_cast(Bits, x) >= sign; }
  static bool is_finite(T x) restrict(amp) { return magnitude(x) < infinite; }
  static bool is_infinite(T x) restrict(amp) { return magnitude(x) == infinite; }
  static bool is_nan(T x) restrict(amp) { return magnitude(x) > infinite; }
  static bool is_normal(T x) restrict(amp) { return is_finite(x) && magnitude(x) >= smallest_normal; }

  static int classify(T x) restrict(amp) {
    if (!is_finite(x))
      return is_nan(x) ? FP_NAN : FP_INFINITE;
    return is_normal(x) ? FP_NORMAL : is_zero(x) ? FP_ZERO : FP_SUBNORMAL;
  }

  static T infinity() restrict(amp) { return __builtin_bit_cast(T, Bits(infinite)); }
  static T quiet_nan() restrict(amp) { return __builtin_bit_cast(T, Bits(infinite | smallest_normal >> 1)); }
};

template <class T>
struct format_of;
template <>
struct format_of<float> : float_format<float, std::uint32_t, 23> {};
template <>
struct format_of<double> : float_format<double, std::uint64_t, 52> {};

} // namespace reamp_detail
} // namespace Concurrency
