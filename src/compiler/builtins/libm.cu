// C's math functions under their own names, with CUDA's additions, and AMP's fast ones for HLSL.
#include "compiler/builtins/device_code.h"

#include <reamp/cuda/detail/math_list.h>
#include <reamp/detail/fast_functions.h>

using namespace Concurrency::reamp_detail;

#define UNARY(T, name, symbol)                                                                               \
  EXPORT T symbol(T x) {                                                                                     \
    return precise::name(x);                                                                                 \
  }
#define BINARY(T, name, symbol)                                                                              \
  EXPORT T symbol(T x, T y) {                                                                                \
    return precise::name(x, y);                                                                              \
  }
#define BOTH_UNARY(name) UNARY(float, name, name##f) UNARY(double, name, name)
#define BOTH_BINARY(name) BINARY(float, name, name##f) BINARY(double, name, name)
REAMP_CUDA_UNARY_MATH(BOTH_UNARY)
REAMP_CUDA_BINARY_MATH(BOTH_BINARY)
BOTH_UNARY(tanpi)

// clang-format off
#define OTHERS(T, f)                                                                                         \
  UNARY(T, probit, normcdfinv##f)                                                                            \
  EXPORT T fma##f(T x, T y, T z) { return precise::fma(x, y, z); }                                           \
  EXPORT T frexp##f(T x, int* exponent) { return precise::frexp(x, exponent); }                              \
  EXPORT int ilogb##f(T x) { return precise::ilogb(x); }                                                     \
  EXPORT T ldexp##f(T x, int exponent) { return precise::ldexp(x, exponent); }                               \
  EXPORT T scalbn##f(T x, int exponent) { return precise::ldexp(x, exponent); }                              \
  EXPORT T lgamma##f##_r(T x, int* sign) { return precise::lgamma(x, sign); }                                \
  EXPORT T lgamma##f(T x) { int sign; return precise::lgamma(x, &sign); }                                    \
  EXPORT T modf##f(T x, T* whole) { return precise::modf(x, whole); }                                        \
  EXPORT T remquo##f(T x, T y, int* quotient) { return precise::remquo(x, y, quotient); }                    \
  EXPORT void sincos##f(T x, T* sine, T* cosine) { precise::sincos(x, sine, cosine); }                       \
  EXPORT long lrint##f(T x) { return static_cast<long>(precise::rint(x)); }                                  \
  EXPORT long lround##f(T x) { return static_cast<long>(precise::round(x)); }                                \
  EXPORT int lrint##f##_32(T x) { return static_cast<int>(precise::rint(x)); }                               \
  EXPORT int lround##f##_32(T x) { return static_cast<int>(precise::round(x)); }                             \
  EXPORT long long llrint##f(T x) { return static_cast<long long>(precise::rint(x)); }                       \
  EXPORT long long llround##f(T x) { return static_cast<long long>(precise::round(x)); }
OTHERS(float, f)
OTHERS(double, )

// Nothing here is fused with its caller's arithmetic.
#define UNFUSED(T, letter)                                                                                   \
  EXPORT T __##letter##add_rn(T x, T y) { return x + y; }                                                    \
  EXPORT T __##letter##sub_rn(T x, T y) { return x - y; }                                                    \
  EXPORT T __##letter##mul_rn(T x, T y) { return x * y; }
UNFUSED(float, f)
UNFUSED(double, d)

#define FAST(name) EXPORT float __reamp_fast_##name(float x) { return fast::name(x); }
FAST(sin) FAST(cos) FAST(tan) FAST(sinh) FAST(cosh) FAST(tanh)
FAST(exp) FAST(exp2) FAST(log) FAST(log2) FAST(log10) FAST(sqrt) FAST(rsqrt)
    // clang-format on

    EXPORT float __reamp_fast_pow(float x, float y) {
  return fast::pow(x, y);
}

// The compiler marks this division as one that may be approximate.
EXPORT float __reamp_fast_divide(float x, float y) {
  return x / y;
}

UNARY(double, rsqrt, rsqrt)
UNARY(double, phi, normcdf)

// As precise::phi, but without doubles, which a GPU may lack.
EXPORT float normcdff(float x) {
  const float rootOfHalf = 0.70710677f, itsError = -1.2101617e-8f, argument = -rootOfHalf * x;
  const float excess = precise::fma(rootOfHalf, x, argument) - itsError * x,
              half = 0.5f * precise::erfc(argument);
  return argument > 1 && argument < 11 ? half + half * (excess * (2 * argument + 1 / argument)) : half;
}

// The native one is within CUDA's 2 ulp, but may take a denormal for 0.
EXPORT float rsqrtf(float x) {
  const bool isTiny = precise::fabs(x) < 0x1p-126f;
  return fast::rsqrt(isTiny ? x * 0x1p24f : x) * (isTiny ? 0x1p12f : 1);
}

EXPORT unsigned __reamp_atomic_increment(unsigned* target, unsigned most) {
  return __nvvm_atom_inc_gen_ui(target, most);
}

EXPORT unsigned __reamp_atomic_decrement(unsigned* target, unsigned most) {
  return __nvvm_atom_dec_gen_ui(target, most);
}
