// The functions of precise_math and fast_math, with what the tests need to know of each.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

// X(name, shape, float bound, double bound, low, high): the bounds are in ulp, and much of the sample lies
// between low and high. Each list is one kernel. FAST_TOO marks those that fast_math has as well.
// clang-format off
#define EXACT_FUNCTIONS(X, FAST_TOO)                     \
  FAST_TOO(ceil,     unary,       0,  0, -100, 100)      \
  X(copysign,        binary,      0,  0, -100, 100)      \
  FAST_TOO(fabs,     unary,       0,  0, -100, 100)      \
  X(fdim,            binary,      0,  0, -100, 100)      \
  FAST_TOO(floor,    unary,       0,  0, -100, 100)      \
  X(fma,             ternary,     0,  0, -100, 100)      \
  FAST_TOO(fmax,     binary,      0,  0, -100, 100)      \
  FAST_TOO(fmin,     binary,      0,  0, -100, 100)      \
  FAST_TOO(fmod,     binary,      0,  0, -100, 100)      \
  X(fpclassify,      classifier,  0,  0, -1,   1)        \
  FAST_TOO(frexp,    int_output,  0,  0, -100, 100)      \
  X(ilogb,           int_result,  0,  0, -100, 100)      \
  FAST_TOO(isfinite, classifier,  0,  0, -1,   1)        \
  FAST_TOO(isinf,    classifier,  0,  0, -1,   1)        \
  FAST_TOO(isnan,    classifier,  0,  0, -1,   1)        \
  X(isnormal,        classifier,  0,  0, -1,   1)        \
  FAST_TOO(ldexp,    int_input,   0,  0, -100, 100)      \
  X(logb,            unary,       0,  0, -100, 100)      \
  FAST_TOO(modf,     one_output,  0,  0, -100, 100)      \
  X(nan,             tag,         0,  0, -1,   1)        \
  X(nearbyint,       unary,       0,  0, -100, 100)      \
  X(nextafter,       binary,      0,  0, -100, 100)      \
  X(remainder,       binary,      0,  0, -100, 100)      \
  X(remquo,          quotient,    0,  0, -100, 100)      \
  FAST_TOO(round,    unary,       0,  0, -100, 100)      \
  X(scalb,           binary,      0,  0, -100, 100)      \
  X(scalbn,          int_input,   0,  0, -100, 100)      \
  FAST_TOO(signbit,  int_result,  0,  0, -1,   1)        \
  FAST_TOO(sqrt,     unary,       0,  0, 0,    100)      \
  FAST_TOO(trunc,    unary,       0,  0, -100, 100)

#define TRIGONOMETRIC_FUNCTIONS(X, FAST_TOO)             \
  FAST_TOO(acos,     unary,       3,  2, -1,   1)        \
  FAST_TOO(asin,     unary,       4,  2, -1,   1)        \
  FAST_TOO(atan,     unary,       2,  2, -4,   4)        \
  FAST_TOO(atan2,    binary,      3,  2, -20,  20)       \
  FAST_TOO(cos,      unary,       2,  2, -100, 100)      \
  X(cospi,           unary,       2,  2, -4,   4)        \
  FAST_TOO(sin,      unary,       2,  2, -100, 100)      \
  FAST_TOO(sincos,   two_outputs, 2,  2, -100, 100)      \
  X(sinpi,           unary,       2,  2, -4,   4)        \
  FAST_TOO(tan,      unary,       4,  2, -100, 100)

#define EXPONENTIAL_FUNCTIONS(X, FAST_TOO)               \
  X(acosh,           unary,       4,  2, 1,    4)        \
  X(asinh,           unary,       3,  2, -10,  10)       \
  X(atanh,           unary,       3,  2, -1,   1)        \
  X(cbrt,            unary,       1,  1, -8,   8)        \
  FAST_TOO(cosh,     unary,       2,  2, -40,  40)       \
  FAST_TOO(exp,      unary,       2,  1, -105, 90)       \
  X(exp10,           unary,       2,  1, -46,  39)       \
  FAST_TOO(exp2,     unary,       2,  1, -152, 130)      \
  X(expm1,           unary,       1,  1, -2,   2)        \
  X(hypot,           binary,      3,  2, -20,  20)       \
  FAST_TOO(log,      unary,       1,  1, 0,    2)        \
  FAST_TOO(log10,    unary,       3,  1, 0,    2)        \
  X(log1p,           unary,       2,  1, -1,   1)        \
  FAST_TOO(log2,     unary,       3,  1, 0,    2)        \
  FAST_TOO(pow,      binary,      8,  2, -4,   4)        \
  X(rcbrt,           unary,       2,  1, -8,   8)        \
  FAST_TOO(rsqrt,    unary,       2,  1, 0,    4)        \
  FAST_TOO(sinh,     unary,       3,  2, -40,  40)       \
  FAST_TOO(tanh,     unary,       2,  2, -4,   4)

#define ERROR_FUNCTIONS(X, FAST_TOO)                     \
  X(erf,             unary,       3,  2, -6,   6)        \
  X(erfc,            unary,       6,  5, -2,   28)

// Their float forms compute in double. The specification has no bound for phi and probit.
#define WIDE_FUNCTIONS(X, FAST_TOO)                      \
  X(erfcinv,         unary,       7,  8, 0,    2)        \
  X(erfinv,          unary,       3,  8, -1,   1)        \
  X(lgamma,          int_output,  6,  4, -16,  16)       \
  X(phi,             unary,       1,  8, -39,  9)        \
  X(probit,          unary,       1,  8, 0,    1)        \
  X(tanpi,           unary,       2,  2, -4,   4)        \
  X(tgamma,          unary,       11, 8, -185, 172)

#define ALL_FUNCTIONS(X, FAST_TOO)                                                                           \
  EXACT_FUNCTIONS(X, FAST_TOO) TRIGONOMETRIC_FUNCTIONS(X, FAST_TOO) EXPONENTIAL_FUNCTIONS(X, FAST_TOO)       \
  ERROR_FUNCTIONS(X, FAST_TOO) WIDE_FUNCTIONS(X, FAST_TOO)
// clang-format on

#define OMIT(...)
#define ENUMERATOR(name, ...) name,
enum class Function { ALL_FUNCTIONS(ENUMERATOR, ENUMERATOR) };
#undef ENUMERATOR

/// A function takes those that it needs.
template <class T>
struct Arguments {
  T x, y, z;
  int n;
};

/// What a function does not give stays 0.
template <class T>
struct Results {
  T first, second;
  int whole;
};

/// These call the function on the default device.
template <class T>
std::vector<Results<T>> callPrecise(Function function, const std::vector<Arguments<T>>& calls);
std::vector<Results<float>> callFast(Function function, const std::vector<Arguments<float>>& calls);

/// Whether the default device flushes denormals when the launching thread does.
bool kernelsFlushWithThisThread();
bool deviceFlushesFloats();
bool deviceHasShaderDriver();
bool deviceHasDoubles();

/// The kernels may be another host's, whose C library has other numbers for these results.
template <class T>
int portableWhole(Function function, T x, int whole) {
  const int classes[] = {FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL, FP_NORMAL};
  if (function == Function::fpclassify)
    return static_cast<int>(std::ranges::find(classes, whole) - classes);
  if (function == Function::ilogb && std::isnan(x))
    return whole == FP_ILOGBNAN;
  return function == Function::ilogb && whole == FP_ILOGB0 ? std::numeric_limits<int>::min() : whole;
}
