// Microsoft's additions to <float.h> and <math.h>.
#pragma once

#define _isnan(value) (__builtin_isnan((double)(value)) ? 1 : 0)
#define _finite(value) (__builtin_isfinite((double)(value)) ? 1 : 0)
#define _isnanf _isnan
#define _finitef _finite
#define _copysign __builtin_copysign
#define _copysignf __builtin_copysignf
#define _hypot __builtin_hypot
#define _hypotf __builtin_hypotf
#define _logb __builtin_logb
#define _nextafter __builtin_nextafter
#define _scalb __builtin_scalbln
#define _chgsign(value) (-(double)(value))

#define _FPCLASS_SNAN 0x1
#define _FPCLASS_QNAN 0x2
#define _FPCLASS_NINF 0x4
#define _FPCLASS_NN 0x8
#define _FPCLASS_ND 0x10
#define _FPCLASS_NZ 0x20
#define _FPCLASS_PZ 0x40
#define _FPCLASS_PD 0x80
#define _FPCLASS_PN 0x100
#define _FPCLASS_PINF 0x200

static __inline int _fpclass(double __value) {
  return __builtin_isnan(__value) ? (__builtin_issignaling(__value) ? _FPCLASS_SNAN : _FPCLASS_QNAN)
         : __builtin_signbit(__value)
             ? __builtin_fpclassify(0, _FPCLASS_NINF, _FPCLASS_NN, _FPCLASS_ND, _FPCLASS_NZ, __value)
             : __builtin_fpclassify(0, _FPCLASS_PINF, _FPCLASS_PN, _FPCLASS_PD, _FPCLASS_PZ, __value);
}
