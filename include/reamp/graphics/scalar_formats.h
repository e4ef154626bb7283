// How each scalar type of a texel is stored in 8, 16 or 32 bits, by Direct3D's rules. Nothing here
// divides or needs denormal floats, since devices differ in both.
#pragma once

#include <reamp/direct3d.h>
#include <reamp/graphics/norm.h>

namespace Concurrency {
namespace reamp_detail {

// `number` is the scalar as kernels compute with it. `decode` ignores the bits above the field, and `encode`
// may leave any there.
template <class S>
struct scalar_format;

template <int Bits>
constexpr unsigned low_bits(unsigned word) restrict(amp) {
  return word & ~0u >> (32 - Bits);
}

template <int Bits>
constexpr int sign_extended(unsigned word) restrict(amp) {
  return static_cast<int>(word << (32 - Bits)) >> (32 - Bits);
}

template <>
struct scalar_format<unsigned> {
  typedef unsigned number;
  static const reamp_texel_scalar kind = REAMP_TEXEL_UINT;
  static const int narrowest = 8;
  static const int widest = 32;

  template <int Bits>
  static unsigned decode(unsigned field) restrict(amp) {
    return low_bits<Bits>(field);
  }

  template <int Bits>
  static unsigned encode(unsigned value) restrict(amp) {
    return value < low_bits<Bits>(~0u) ? value : low_bits<Bits>(~0u);
  }
};

template <>
struct scalar_format<int> {
  typedef int number;
  static const reamp_texel_scalar kind = REAMP_TEXEL_INT;
  static const int narrowest = 8;
  static const int widest = 32;

  template <int Bits>
  static int decode(unsigned field) restrict(amp) {
    return sign_extended<Bits>(field);
  }

  template <int Bits>
  static unsigned encode(int value) restrict(amp) {
    const int highest = static_cast<int>(low_bits<Bits - 1>(~0u));
    const int capped = value < highest ? value : highest;
    return static_cast<unsigned>(capped > ~highest ? capped : ~highest);
  }
};

template <>
struct scalar_format<float> {
  typedef float number;
  static const reamp_texel_scalar kind = REAMP_TEXEL_FLOAT;
  static const int narrowest = 16;
  static const int widest = 32;

  template <int Bits>
  static float decode(unsigned field) restrict(amp) {
    return __builtin_bit_cast(float, Bits == 16 ? widen_half(field) : field);
  }

  template <int Bits>
  static unsigned encode(float value) restrict(amp) {
    const unsigned single = __builtin_bit_cast(unsigned, value);
    return Bits == 16 ? round_to_half(single) : single;
  }

private:
  // A half has 13 fewer bits of fraction, and an exponent whose bias is smaller by 112.
  static const unsigned rebias = 112u << 23;
  static const unsigned half_infinity = 0x7C00;
  static const unsigned smallest_normal_half = 0x400;

  static unsigned widen_half(unsigned half) restrict(amp) {
    const unsigned magnitude = half & 0x7FFF;
    const float denormal = static_cast<float>(static_cast<int>(magnitude)) * (1.0f / (1 << 24));
    const unsigned normal = (magnitude << 13) + (magnitude < half_infinity ? rebias : 2 * rebias);
    return (half & 0x8000) << 16 |
           (magnitude < smallest_normal_half ? __builtin_bit_cast(unsigned, denormal) : normal);
  }

  // To the nearest, and a tie to the even one.
  static unsigned round_to_half(unsigned single) restrict(amp) {
    const unsigned magnitude = single & 0x7FFFFFFF;
    // The last bit of a float near 0.5 is worth as much as that of a denormal half, so the addition rounds.
    const unsigned denormal =
        __builtin_bit_cast(unsigned, __builtin_bit_cast(float, magnitude) + 0.5f) & 0x7FF;
    const unsigned normal = (magnitude - rebias + 0xFFF + (magnitude >> 13 & 1)) >> 13;
    const unsigned quiet_nan = 0x7E00 | (magnitude >> 13 & 0x1FF);
    unsigned half = normal < half_infinity ? normal : +half_infinity;
    half = magnitude < rebias + (smallest_normal_half << 13) ? denormal : half;
    half = magnitude > 0x7F800000 ? quiet_nan : half;
    return (single >> 16 & 0x8000) | half;
  }
};

template <>
struct scalar_format<double> {
  typedef double number;
  static const reamp_texel_scalar kind = REAMP_TEXEL_DOUBLE;
  static const int narrowest = 64;
  static const int widest = 64;
};

// The highest code stands for 1. Of the two lowest codes of a norm, both stand for -1.
template <int Lowest>
struct scalar_format<clamped<Lowest>> {
  typedef float number;
  static const reamp_texel_scalar kind = Lowest < 0 ? REAMP_TEXEL_NORM : REAMP_TEXEL_UNORM;
  static const int narrowest = 8;
  static const int widest = 16;

  template <int Bits>
  static float decode(unsigned field) restrict(amp) {
    constexpr int highest = highest_code(Bits);
    const int code = Lowest < 0 ? sign_extended<Bits>(field) : static_cast<int>(low_bits<Bits>(field));
    const float steps = static_cast<float>(code > -highest ? code : -highest);
    // With 1 / highest in two parts, each quotient is correctly rounded, fused or not.
    constexpr float head = 1.0f / (highest + 1);
    constexpr float tail = static_cast<float>(1.0 / highest - 1.0 / (highest + 1));
    return steps * head + steps * tail;
  }

  // To the nearest, and a tie away from zero.
  template <int Bits>
  static unsigned encode(float value) restrict(amp) {
    constexpr float highest = highest_code(Bits);
    return static_cast<unsigned>(
        static_cast<int>(value * highest + (Lowest < 0 && value < 0 ? -0.5f : 0.5f)));
  }

private:
  static constexpr int highest_code(int bits) restrict(amp) { return (1 << (bits + Lowest)) - 1; }
};

} // namespace reamp_detail
} // namespace Concurrency
