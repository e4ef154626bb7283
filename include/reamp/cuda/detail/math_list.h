// The functions of reals that have the name for double, and the name with an f for float.
#pragma once

// clang-format off
#define REAMP_CUDA_UNARY_MATH(X)                                                                             \
  X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(ceil) X(cos) X(cosh) X(cospi) X(erf) X(erfc)  \
  X(erfcinv) X(erfinv) X(exp) X(exp10) X(exp2) X(expm1) X(fabs) X(floor) X(log) X(log10) X(log1p) X(log2)    \
  X(logb) X(nearbyint) X(rcbrt) X(rint) X(round) X(sin) X(sinh) X(sinpi) X(sqrt) X(tan) X(tanh) X(tgamma)    \
  X(trunc)

#define REAMP_CUDA_BINARY_MATH(X)                                                                            \
  X(atan2) X(copysign) X(fdim) X(fmax) X(fmin) X(fmod) X(hypot) X(nextafter) X(pow) X(remainder)
// clang-format on
