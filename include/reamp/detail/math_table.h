// Every math function, once. The declarations of the built-ins, precise_math and fast_math all come
// from this table.
#pragma once

// A public function is the one in reamp_detail::precise or reamp_detail::fast, or else the built-in.
// The columns after the name and the signature hold 0 or 1:
//   builtin  OpenCL C has the function under this name and signature, and we use it
//   precise  precise_math has it
//   fast     fast_math has it
//   host     the host's function of the same name is imported beside it
// clang-format off
#define REAMP_DETAIL_MATH_TABLE(X)       \
  X(acos,      unary,        1, 1, 1, 1) \
  X(acosh,     unary,        1, 1, 0, 1) \
  X(asin,      unary,        1, 1, 1, 1) \
  X(asinh,     unary,        1, 1, 0, 1) \
  X(atan,      unary,        1, 1, 1, 1) \
  X(atan2,     binary,       1, 1, 1, 1) \
  X(atanh,     unary,        1, 1, 0, 1) \
  X(cbrt,      unary,        1, 1, 0, 1) \
  X(ceil,      unary,        1, 1, 1, 1) \
  X(copysign,  binary,       1, 1, 0, 1) \
  X(cos,       unary,        1, 1, 1, 1) \
  X(cosh,      unary,        1, 1, 1, 1) \
  X(cospi,     unary,        1, 1, 0, 0) \
  X(erf,       unary,        1, 1, 0, 1) \
  X(erfc,      unary,        1, 1, 0, 1) \
  X(erfcinv,   unary,        0, 1, 0, 0) \
  X(erfinv,    unary,        0, 1, 0, 0) \
  X(exp,       unary,        1, 1, 1, 1) \
  X(exp10,     unary,        1, 1, 0, 0) \
  X(exp2,      unary,        1, 1, 1, 1) \
  X(expm1,     unary,        0, 1, 0, 1) \
  X(fabs,      unary,        1, 1, 1, 1) \
  X(fdim,      binary,       1, 1, 0, 1) \
  X(floor,     unary,        1, 1, 1, 1) \
  X(fma,       ternary,      1, 1, 0, 1) \
  X(fmax,      binary,       1, 1, 1, 1) \
  X(fmin,      binary,       1, 1, 1, 1) \
  X(fmod,      binary,       1, 1, 1, 1) \
  X(frexp,     int_output,   0, 1, 1, 1) \
  X(hypot,     binary,       1, 1, 0, 1) \
  X(ilogb,     int_result,   0, 1, 0, 1) \
  X(ldexp,     int_input,    0, 1, 1, 1) \
  X(lgamma,    int_output,   0, 1, 0, 0) \
  X(lgamma_r,  int_output,   1, 0, 0, 0) \
  X(log,       unary,        0, 1, 1, 1) \
  X(log10,     unary,        1, 1, 1, 1) \
  X(log1p,     unary,        1, 1, 0, 1) \
  X(log2,      unary,        1, 1, 1, 1) \
  X(logb,      unary,        0, 1, 0, 1) \
  X(modf,      one_output,   1, 1, 1, 1) \
  X(nearbyint, unary,        0, 1, 0, 1) \
  X(nextafter, binary,       0, 1, 0, 1) \
  X(phi,       unary,        0, 1, 0, 0) \
  X(pow,       binary,       1, 1, 1, 1) \
  X(probit,    unary,        0, 1, 0, 0) \
  X(rcbrt,     unary,        0, 1, 0, 0) \
  X(remainder, binary,       0, 1, 0, 1) \
  X(remquo,    quotient,     1, 1, 0, 1) \
  X(rint,      unary,        1, 0, 0, 0) \
  X(rootn,     int_input,    1, 0, 0, 0) \
  X(round,     unary,        1, 1, 1, 1) \
  X(rsqrt,     unary,        0, 1, 1, 0) \
  X(scalb,     binary,       0, 1, 0, 0) \
  X(scalbn,    int_input,    0, 1, 0, 1) \
  X(signbit,   int_result,   0, 1, 1, 0) \
  X(sin,       unary,        1, 1, 1, 1) \
  X(sincos,    one_output,   1, 0, 0, 0) \
  X(sincos,    two_outputs,  0, 1, 1, 0) \
  X(sinh,      unary,        1, 1, 1, 1) \
  X(sinpi,     unary,        1, 1, 0, 0) \
  X(sqrt,      unary,        1, 1, 1, 1) \
  X(tan,       unary,        1, 1, 1, 1) \
  X(tanh,      unary,        1, 1, 1, 1) \
  X(tanpi,     unary,        0, 1, 0, 0) \
  X(tgamma,    unary,        0, 1, 0, 1) \
  X(trunc,     unary,        1, 1, 1, 1)

// A signature for the type T, as X(result, parameters, arguments, ...).
#define REAMP_DETAIL_MATH_unary(X, T, ...)       X(T,    (T x),                (x),       __VA_ARGS__)
#define REAMP_DETAIL_MATH_binary(X, T, ...)      X(T,    (T x, T y),           (x, y),    __VA_ARGS__)
#define REAMP_DETAIL_MATH_ternary(X, T, ...)     X(T,    (T x, T y, T z),      (x, y, z), __VA_ARGS__)
#define REAMP_DETAIL_MATH_int_result(X, T, ...)  X(int,  (T x),                (x),       __VA_ARGS__)
#define REAMP_DETAIL_MATH_int_input(X, T, ...)   X(T,    (T x, int n),         (x, n),    __VA_ARGS__)
#define REAMP_DETAIL_MATH_int_output(X, T, ...)  X(T,    (T x, int* n),        (x, n),    __VA_ARGS__)
#define REAMP_DETAIL_MATH_one_output(X, T, ...)  X(T,    (T x, T* y),          (x, y),    __VA_ARGS__)
#define REAMP_DETAIL_MATH_two_outputs(X, T, ...) X(void, (T x, T* y, T* z),    (x, y, z), __VA_ARGS__)
#define REAMP_DETAIL_MATH_quotient(X, T, ...)    X(T,    (T x, T y, int* n),   (x, y, n), __VA_ARGS__)
// clang-format on

#define REAMP_DETAIL_IF_0(...)
#define REAMP_DETAIL_IF_1(...) __VA_ARGS__

#define REAMP_DETAIL_MATH_FORWARD(result, parameters, arguments, name, target)                               \
  inline result name parameters restrict(amp) {                                                              \
    return target arguments;                                                                                 \
  }

// The float forms `name` and `namef` of a public function, beside the host's.
#define REAMP_DETAIL_MATH_FLOAT_FORMS(name, signature, host, implementation)                                 \
  REAMP_DETAIL_IF_##host(using std::name; using ::name##f;)                                                  \
      REAMP_DETAIL_MATH_##signature(REAMP_DETAIL_MATH_FORWARD, float, name, implementation::name)            \
          REAMP_DETAIL_MATH_##signature(REAMP_DETAIL_MATH_FORWARD, float, name##f, implementation::name)
