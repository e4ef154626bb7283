// Loads and stores whole texels. They lie packed in an array of words, as in a raw copy.
#pragma once

#include <reamp/graphics/scalar_formats.h>
#include <reamp/graphics/short_vector.h>

namespace Concurrency {
namespace reamp_detail {

template <class T>
struct texel_traits {
  typedef typename graphics::short_vector_traits<T>::value_type scalar;
  typedef scalar_format<scalar> format;
  static const int count = graphics::short_vector_traits<T>::size;
  static const int widest = format::widest;
  static const int narrowest = count == 3 ? widest : format::narrowest;
  // Whether Direct3D can both read and write such texels in one kernel, given 32 bits.
  static const bool is_read_write = count == 1 && widest == 32;

  static_assert(count == 3 ? widest == 32 : count * widest <= 128,
                "norm_3, unorm_3, double_3 and double_4 are not texel types [C2338]");
};

// The bytes of a T, as numbers that a loop can go through.
template <class T>
struct texel {
  typename texel_traits<T>::format::number parts[texel_traits<T>::count];
};

template <class T, int Bits>
struct texel_packing {
  typedef typename texel_traits<T>::format format;
  static const unsigned count = texel_traits<T>::count;
  static const unsigned texel_bits = count * Bits;
  static const unsigned units = (texel_bits + 31) / 32;

  // A texel is whole words, or one smaller unit: other threads write beside it at the same time.
  typedef typename std::conditional<texel_bits == 8, std::uint8_t, std::uint16_t>::type narrow;
  typedef typename std::conditional<(texel_bits < 32), narrow, unsigned>::type unit;

  static texel<T> load(const char* origin, unsigned position) restrict(amp) {
    texel<T> value;
    for (unsigned c = 0; c < count; ++c) {
      const unsigned word = reinterpret_cast<const unit*>(origin)[position * units + c * Bits / 32];
      value.parts[c] = format::template decode<Bits>(word >> c * Bits % 32);
    }
    return value;
  }

  static void store(char* origin, unsigned position, const texel<T>& value) restrict(amp) {
    unsigned words[units] = {};
    for (unsigned c = 0; c < count; ++c)
      words[c * Bits / 32] |= low_bits<Bits>(format::template encode<Bits>(value.parts[c])) << c * Bits % 32;
    for (unsigned u = 0; u < units; ++u)
      reinterpret_cast<unit*>(origin)[position * units + u] = static_cast<unit>(words[u]);
  }
};

template <class T>
struct texel_packing<T, 64> {
  static texel<T> load(const char* origin, unsigned position) restrict(amp) {
    return reinterpret_cast<const texel<T>*>(origin)[position];
  }

  static void store(char* origin, unsigned position, const texel<T>& value) restrict(amp) {
    reinterpret_cast<texel<T>*>(origin)[position] = value;
  }
};

// The width is known only at run time, but all threads take the same branch.
template <class T, int Bits = texel_traits<T>::narrowest, bool IsLast = Bits == texel_traits<T>::widest>
struct texel_codec {
  static texel<T> load(const char* origin, unsigned bits, unsigned position) restrict(amp) {
    return bits == Bits ? texel_packing<T, Bits>::load(origin, position)
                        : texel_codec<T, 2 * Bits>::load(origin, bits, position);
  }

  static void store(char* origin, unsigned bits, unsigned position, const texel<T>& value) restrict(amp) {
    if (bits == Bits)
      texel_packing<T, Bits>::store(origin, position, value);
    else
      texel_codec<T, 2 * Bits>::store(origin, bits, position, value);
  }
};

template <class T, int Bits>
struct texel_codec<T, Bits, true> {
  static texel<T> load(const char* origin, unsigned, unsigned position) restrict(amp) {
    return texel_packing<T, Bits>::load(origin, position);
  }

  static void store(char* origin, unsigned, unsigned position, const texel<T>& value) restrict(amp) {
    texel_packing<T, Bits>::store(origin, position, value);
  }
};

} // namespace reamp_detail
} // namespace Concurrency
