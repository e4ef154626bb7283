// The atomic functions. Those for a block and for the system are the same as the plain ones.
#pragma once

REAMP_CUDA_C unsigned __reamp_atomic_increment(unsigned* target, unsigned most);
REAMP_CUDA_C unsigned __reamp_atomic_decrement(unsigned* target, unsigned most);

// clang-format off
#define REAMP_CUDA_SCOPES(name, T, parameters, ...)                                                          \
  REAMP_CUDA_INLINE T name parameters { __VA_ARGS__; }                                                       \
  REAMP_CUDA_INLINE T name##_block parameters { __VA_ARGS__; }                                               \
  REAMP_CUDA_INLINE T name##_system parameters { __VA_ARGS__; }
#define REAMP_CUDA_ATOMIC(name, T, operation)                                                                \
  REAMP_CUDA_SCOPES(name, T, (T* target, T value), return __atomic_##operation(target, value, __ATOMIC_RELAXED))
#define REAMP_CUDA_ORDERED(T) REAMP_CUDA_ATOMIC(atomicMin, T, fetch_min) REAMP_CUDA_ATOMIC(atomicMax, T, fetch_max)
#define REAMP_CUDA_INTEGER(T)                                                                                \
  REAMP_CUDA_ATOMIC(atomicAdd, T, fetch_add) REAMP_CUDA_ATOMIC(atomicSub, T, fetch_sub)                      \
  REAMP_CUDA_ATOMIC(atomicAnd, T, fetch_and) REAMP_CUDA_ATOMIC(atomicOr, T, fetch_or)                        \
  REAMP_CUDA_ATOMIC(atomicXor, T, fetch_xor) REAMP_CUDA_ATOMIC(atomicExch, T, exchange_n)                    \
  REAMP_CUDA_ORDERED(T)                                                                                      \
  REAMP_CUDA_SCOPES(atomicCAS, T, (T* target, T expected, T value),                                          \
    __atomic_compare_exchange_n(target, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);        \
    return expected)

REAMP_CUDA_INTEGER(int)
REAMP_CUDA_INTEGER(unsigned)
REAMP_CUDA_INTEGER(unsigned long long)
REAMP_CUDA_ORDERED(long long)
REAMP_CUDA_ATOMIC(atomicAdd, float, fetch_add)
REAMP_CUDA_ATOMIC(atomicAdd, double, fetch_add)
REAMP_CUDA_SCOPES(atomicExch, float, (float* target, float value),
  return __builtin_bit_cast(float, atomicExch(reinterpret_cast<int*>(target), __builtin_bit_cast(int, value))))
REAMP_CUDA_SCOPES(atomicInc, unsigned, (unsigned* target, unsigned most), return __reamp_atomic_increment(target, most))
REAMP_CUDA_SCOPES(atomicDec, unsigned, (unsigned* target, unsigned most), return __reamp_atomic_decrement(target, most))
// clang-format on

#undef REAMP_CUDA_SCOPES
#undef REAMP_CUDA_ATOMIC
#undef REAMP_CUDA_ORDERED
#undef REAMP_CUDA_INTEGER
