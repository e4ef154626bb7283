// Halves as a format in memory. The kernel form has no such type, so they are converted in integers.
#include "compiler/builtins/opencl.h"

enum Rounding { kToEven, kToZero, kUp, kDown };

float __reamp_half_to_float(uint bits) {
  const uint magnitude = bits & 0x7fff;
  const uint wide = magnitude >= 0x7c00  ? magnitude << 13 | 0x7f800000
                    : magnitude >= 0x400 ? (magnitude << 13) + (112 << 23)
                                         : as_uint((float)(int)magnitude * 0x1p-24f);
  return as_float(wide | (bits & 0x8000) << 16);
}

static uint roundToHalf(float real, enum Rounding rounding) {
  const uint sign = as_uint(real) >> 16 & 0x8000;
  const uint magnitude = as_uint(real) & 0x7fffffff;
  if (magnitude >= 0x7f800000)
    return sign | 0x7c00 | (magnitude > 0x7f800000 ? 0x200 : 0);
  const int exponent = (int)(magnitude >> 23) - 112;
  const uint digits = exponent > 0 ? magnitude - (112 << 23) : (magnitude & 0x7fffff) | (exponent > -112) << 23;
  const uint dropped = exponent > 0 ? 13 : exponent > -12 ? 14 - exponent : 26;
  const uint kept = digits >> dropped;
  const uint rest = digits - (kept << dropped);
  const bool goesOutwards = rounding == (sign ? kDown : kUp);
  const uint rounded = kept + (rounding == kToEven ? rest + (kept & 1) > 1u << (dropped - 1) : goesOutwards && rest != 0);
  const uint largest = rounding == kToEven || goesOutwards ? 0x7c00 : 0x7bff;
  return sign | (rounded < largest ? rounded : largest);
}

uint __reamp_float_to_half(float real) { return roundToHalf(real, kToEven); }

static OVERLOAD float narrowed(float real) { return real; }

/// An inexact result is made odd, so that rounding it again gives what one rounding would.
static OVERLOAD float narrowed(double real) {
  const float near = (float)real;
  const uint truncated = as_uint(near) - (__builtin_fabs((double)near) > __builtin_fabs(real));
  return as_float(truncated | ((double)near != real));
}

#define LOAD_VECTOR(space, n, a, b)                                                         \
  static float##n load_##space##n(const space half* at) {                                   \
    return (float##n)(load_##space##a(at), load_##space##b(at + vec_step(float##a)));       \
  }                                                                                         \
  OVERLOAD float##n vload_half##n(size_t i, const space half* at) { return load_##space##n(at + i * n); } \
  OVERLOAD float##n vloada_half##n(size_t i, const space half* at) {                        \
    return load_##space##n(at + i * vec_step(float##n));                                    \
  }
#define LOADS(space)                                                                                  \
  static float load_##space(const space half* at) { return __reamp_half_to_float(*(const space ushort*)at); } \
  OVERLOAD float vload_half(size_t i, const space half* at) { return load_##space(at + i); }          \
  LOAD_VECTOR(space, 2, , ) LOAD_VECTOR(space, 3, 2, ) LOAD_VECTOR(space, 4, 2, 2)                    \
  LOAD_VECTOR(space, 8, 4, 4) LOAD_VECTOR(space, 16, 8, 8)
LOADS(global) LOADS(local) LOADS(constant) LOADS(private)

#define STORE(T, space, n, suffix, rounding)                                                                      \
  OVERLOAD void vstore_half##n##suffix(T##n data, size_t i, space half* at) { store(data, at + i * n, rounding); } \
  OVERLOAD void vstorea_half##n##suffix(T##n data, size_t i, space half* at) {                                    \
    store(data, at + i * vec_step(T##n), rounding);                                                               \
  }
#define STORE_VECTOR(T, space, n, a, b, A, B)                                                                     \
  static OVERLOAD void store(T##n data, space half* at, enum Rounding rounding) {                                 \
    store(data.A, at, rounding);                                                                                  \
    store(data.B, at + vec_step(T##a), rounding);                                                                 \
  }                                                                                                               \
  STORE(T, space, n, , kToEven) STORE(T, space, n, _rte, kToEven) STORE(T, space, n, _rtz, kToZero)               \
  STORE(T, space, n, _rtp, kUp) STORE(T, space, n, _rtn, kDown)
#define STORE_ONE(T, space, suffix, rounding) \
  OVERLOAD void vstore_half##suffix(T data, size_t i, space half* at) { store(data, at + i, rounding); }
#define STORES(T, space)                                                                                          \
  static OVERLOAD void store(T data, space half* at, enum Rounding rounding) {                                    \
    *(space ushort*)at = (ushort)roundToHalf(narrowed(data), rounding);                                           \
  }                                                                                                               \
  STORE_ONE(T, space, , kToEven) STORE_ONE(T, space, _rte, kToEven) STORE_ONE(T, space, _rtz, kToZero)            \
  STORE_ONE(T, space, _rtp, kUp) STORE_ONE(T, space, _rtn, kDown) EACH_LENGTH(STORE_VECTOR, T, space)
STORES(float, global) STORES(float, local) STORES(float, private)
STORES(double, global) STORES(double, local) STORES(double, private)
