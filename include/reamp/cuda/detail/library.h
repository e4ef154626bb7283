// The C library in device code. reamp++ has the bodies of those that are only declared.
#pragma once

#include "math_list.h"

#define REAMP_CUDA_C extern "C" __device__

// clang-format off
#define REAMP_CUDA_UNARY(name) REAMP_CUDA_C float name##f(float); REAMP_CUDA_C double name(double);
#define REAMP_CUDA_BINARY(name) REAMP_CUDA_C float name##f(float, float); REAMP_CUDA_C double name(double, double);
#define REAMP_CUDA_OTHERS(T, f)                                                                              \
  REAMP_CUDA_C T fma##f(T, T, T);                                                                            \
  REAMP_CUDA_C T frexp##f(T, int*);                                                                          \
  REAMP_CUDA_C int ilogb##f(T);                                                                              \
  REAMP_CUDA_C T ldexp##f(T, int);                                                                           \
  REAMP_CUDA_C T scalbn##f(T, int);                                                                          \
  REAMP_CUDA_C T modf##f(T, T*);                                                                             \
  REAMP_CUDA_C T remquo##f(T, T, int*);                                                                      \
  REAMP_CUDA_C void sincos##f(T, T*, T*);                                                                    \
  REAMP_CUDA_C long lrint##f(T);                                                                             \
  REAMP_CUDA_C long lround##f(T);                                                                            \
  REAMP_CUDA_C long long llrint##f(T);                                                                       \
  REAMP_CUDA_C long long llround##f(T);                                                                      \
  REAMP_CUDA_INLINE T nan##f(const char*) { return __builtin_nan##f(""); }                                   \
  REAMP_CUDA_INLINE void sincospi##f(T x, T* sine, T* cosine) { *sine = sinpi##f(x), *cosine = cospi##f(x); } \
  REAMP_CUDA_INLINE T rhypot##f(T x, T y) { return 1 / hypot##f(x, y); }                                     \
  REAMP_CUDA_INLINE T norm3d##f(T x, T y, T z) { return hypot##f(hypot##f(x, y), z); }                       \
  REAMP_CUDA_INLINE T rnorm3d##f(T x, T y, T z) { return 1 / norm3d##f(x, y, z); }                           \
  REAMP_CUDA_INLINE T pow(T x, int n) {                                                                      \
    T result = 1;                                                                                            \
    for (unsigned left = n < 0 ? 0u - n : n; left != 0; left /= 2, x *= x)                                   \
      result *= left % 2 != 0 ? x : 1;                                                                       \
    return n < 0 ? 1 / result : result;                                                                      \
  }
REAMP_CUDA_UNARY_MATH(REAMP_CUDA_UNARY)
REAMP_CUDA_UNARY(lgamma) REAMP_CUDA_UNARY(normcdf) REAMP_CUDA_UNARY(normcdfinv) REAMP_CUDA_UNARY(rsqrt)
REAMP_CUDA_BINARY_MATH(REAMP_CUDA_BINARY)
REAMP_CUDA_OTHERS(float, f)
REAMP_CUDA_OTHERS(double, )
#undef REAMP_CUDA_UNARY
#undef REAMP_CUDA_BINARY
#undef REAMP_CUDA_OTHERS

// <cmath> has the other overloads for float, and a kernel may call those since they are constexpr.
#define REAMP_CUDA_FOR_FLOAT(name) REAMP_CUDA_INLINE float name(float x) { return name##f(x); }
REAMP_CUDA_FOR_FLOAT(cospi) REAMP_CUDA_FOR_FLOAT(sinpi) REAMP_CUDA_FOR_FLOAT(erfinv) REAMP_CUDA_FOR_FLOAT(erfcinv)
REAMP_CUDA_FOR_FLOAT(exp10) REAMP_CUDA_FOR_FLOAT(normcdf) REAMP_CUDA_FOR_FLOAT(normcdfinv)
REAMP_CUDA_FOR_FLOAT(rcbrt) REAMP_CUDA_FOR_FLOAT(rsqrt)
#undef REAMP_CUDA_FOR_FLOAT
REAMP_CUDA_INLINE void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
REAMP_CUDA_INLINE float frexp(float x, int* exponent) { return frexpf(x, exponent); }
REAMP_CUDA_INLINE float modf(float x, float* whole) { return modff(x, whole); }
REAMP_CUDA_INLINE float remquo(float x, float y, int* quotient) { return remquof(x, y, quotient); }

REAMP_CUDA_INLINE int abs(int x) { return x < 0 ? -x : x; }
REAMP_CUDA_INLINE long abs(long x) { return x < 0 ? -x : x; }
REAMP_CUDA_INLINE long long abs(long long x) { return x < 0 ? -x : x; }
REAMP_CUDA_INLINE long labs(long x) { return abs(x); }
REAMP_CUDA_INLINE long long llabs(long long x) { return abs(x); }

REAMP_CUDA_C int printf(const char* format, ...);

#define REAMP_CUDA_NO_HEAP __device__ __attribute__((unavailable("Reamp does not cover memory allocation in a kernel")))
extern "C" REAMP_CUDA_NO_HEAP void* malloc(size_t size);
extern "C" REAMP_CUDA_NO_HEAP void free(void* memory);
#undef REAMP_CUDA_NO_HEAP
REAMP_CUDA_C void __assert_fail(const char* condition, const char* file, unsigned line, const char* function);
REAMP_CUDA_INLINE void* memcpy(void* to, const void* from, size_t size) { return __builtin_memcpy(to, from, size); }
REAMP_CUDA_INLINE void* memset(void* to, int byte, size_t size) { return __builtin_memset(to, byte, size); }
REAMP_CUDA_INLINE long long clock64() { return static_cast<long long>(__builtin_readcyclecounter()); }
REAMP_CUDA_INLINE long clock() { return static_cast<long>(clock64()); }
// clang-format on

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>

// clang-format off
#if !defined(__GLIBC__) || __GLIBC_MINOR__ < 41
inline double sinpi(double x) { return sin(3.14159265358979323846 * fmod(x, 2.0)); }
inline double cospi(double x) { return cos(3.14159265358979323846 * fmod(x, 2.0)); }
inline float sinpif(float x) { return static_cast<float>(sinpi(x)); }
inline float cospif(float x) { return static_cast<float>(cospi(x)); }
#endif
#if !defined(__GLIBC__) || __GLIBC_MINOR__ < 42
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline double rsqrt(double x) { return 1 / sqrt(x); }
#endif

#define REAMP_CUDA_ORDER(Result, A, B)                                                                       \
  REAMP_CUDA_BOTH Result min(A a, B b) { return Result(a) < Result(b) ? Result(a) : Result(b); }             \
  REAMP_CUDA_BOTH Result max(A a, B b) { return Result(a) > Result(b) ? Result(a) : Result(b); }
#define REAMP_CUDA_ORDERS(T, Unsigned)                                                                       \
  REAMP_CUDA_ORDER(T, T, T) REAMP_CUDA_ORDER(Unsigned, Unsigned, Unsigned)                                   \
  REAMP_CUDA_ORDER(Unsigned, T, Unsigned) REAMP_CUDA_ORDER(Unsigned, Unsigned, T)
#define REAMP_CUDA_ORDER_REALS(Result, A, B, f)                                                              \
  REAMP_CUDA_BOTH Result min(A a, B b) { return __builtin_fmin##f(a, b); }                                   \
  REAMP_CUDA_BOTH Result max(A a, B b) { return __builtin_fmax##f(a, b); }
namespace reamp_cuda_detail {
typedef long long wide;
typedef unsigned long unsigned_long;
typedef unsigned long long unsigned_wide;
} // namespace reamp_cuda_detail
REAMP_CUDA_ORDERS(int, unsigned)
REAMP_CUDA_ORDERS(long, reamp_cuda_detail::unsigned_long)
REAMP_CUDA_ORDERS(reamp_cuda_detail::wide, reamp_cuda_detail::unsigned_wide)
REAMP_CUDA_ORDER_REALS(float, float, float, f) REAMP_CUDA_ORDER_REALS(double, double, double, )
REAMP_CUDA_ORDER_REALS(double, float, double, ) REAMP_CUDA_ORDER_REALS(double, double, float, )
#undef REAMP_CUDA_ORDER
#undef REAMP_CUDA_ORDERS
#undef REAMP_CUDA_ORDER_REALS
REAMP_CUDA_BOTH unsigned umin(unsigned a, unsigned b) { return min(a, b); }
REAMP_CUDA_BOTH unsigned umax(unsigned a, unsigned b) { return max(a, b); }

__device__ inline void* operator new(size_t, void* place) noexcept { return place; }
__device__ inline void* operator new[](size_t, void* place) noexcept { return place; }
__device__ inline void operator delete(void*, void*) noexcept {}
__device__ inline void operator delete[](void*, void*) noexcept {}
// clang-format on
