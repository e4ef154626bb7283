// Relaxed atomic operations on container or tile_static memory. Each returns the old value.
#pragma once

#include <reamp/detail/intrinsics.h>
#include <reamp/detail/namespace.h>

namespace Concurrency {

#define REAMP_DETAIL_ATOMIC(T, name, intrinsic, operand)                                                     \
  inline T name(T* target, T value) restrict(amp) {                                                          \
    const unsigned bits = static_cast<unsigned>(value);                                                      \
    return static_cast<T>(intrinsic(target, operand));                                                       \
  }

#define REAMP_DETAIL_ATOMICS(T, minimum, maximum)                                                            \
  REAMP_DETAIL_ATOMIC(T, atomic_fetch_add, __reamp_atomic_add, bits)                                         \
  REAMP_DETAIL_ATOMIC(T, atomic_fetch_sub, __reamp_atomic_add, 0u - bits)                                    \
  REAMP_DETAIL_ATOMIC(T, atomic_fetch_and, __reamp_atomic_and, bits)                                         \
  REAMP_DETAIL_ATOMIC(T, atomic_fetch_or, __reamp_atomic_or, bits)                                           \
  REAMP_DETAIL_ATOMIC(T, atomic_fetch_xor, __reamp_atomic_xor, bits)                                         \
  REAMP_DETAIL_ATOMIC(T, atomic_fetch_min, minimum, bits)                                                    \
  REAMP_DETAIL_ATOMIC(T, atomic_fetch_max, maximum, bits)                                                    \
  REAMP_DETAIL_ATOMIC(T, atomic_exchange, __reamp_atomic_exchange, bits)                                     \
  inline T atomic_fetch_inc(T* target) restrict(amp) {                                                       \
    return atomic_fetch_add(target, T(1));                                                                   \
  }                                                                                                          \
  inline T atomic_fetch_dec(T* target) restrict(amp) {                                                       \
    return atomic_fetch_sub(target, T(1));                                                                   \
  }                                                                                                          \
  inline bool atomic_compare_exchange(T* target, T* expected, T value) restrict(amp) {                       \
    const T wanted = *expected;                                                                              \
    const T seen = static_cast<T>(__reamp_atomic_compare_exchange(target, static_cast<unsigned>(value),      \
                                                                  static_cast<unsigned>(wanted)));           \
    if (seen != wanted)                                                                                      \
      *expected = seen;                                                                                      \
    return seen == wanted;                                                                                   \
  }

REAMP_DETAIL_ATOMICS(int, __reamp_atomic_smin, __reamp_atomic_smax)
REAMP_DETAIL_ATOMICS(unsigned, __reamp_atomic_umin, __reamp_atomic_umax)
#undef REAMP_DETAIL_ATOMICS
#undef REAMP_DETAIL_ATOMIC

inline float atomic_exchange(float* target, float value) restrict(amp) {
  return __builtin_bit_cast(float, __reamp_atomic_exchange(target, __builtin_bit_cast(unsigned, value)));
}

} // namespace Concurrency
