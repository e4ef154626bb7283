// Math for float and double, within the error bounds of the specification.
#pragma once

#include <reamp/detail/precise_functions.h>

namespace Concurrency {
namespace precise_math {

#define REAMP_DETAIL_ROW(name, signature, builtin, in_precise, in_fast, host)                                \
  REAMP_DETAIL_IF_##in_precise(REAMP_DETAIL_MATH_FLOAT_FORMS(name, signature, host, reamp_detail::precise)   \
                                   REAMP_DETAIL_MATH_##signature(REAMP_DETAIL_MATH_FORWARD, double, name,    \
                                                                 reamp_detail::precise::name))
REAMP_DETAIL_MATH_TABLE(REAMP_DETAIL_ROW)
#undef REAMP_DETAIL_ROW

#define REAMP_DETAIL_CLASSIFIER(name, test)                                                                  \
  REAMP_DETAIL_MATH_int_result(REAMP_DETAIL_MATH_FORWARD, float, name, reamp_detail::format_of<float>::test) \
      REAMP_DETAIL_MATH_int_result(REAMP_DETAIL_MATH_FORWARD, double, name,                                  \
                                   reamp_detail::format_of<double>::test)
REAMP_DETAIL_CLASSIFIER(fpclassify, classify)
REAMP_DETAIL_CLASSIFIER(isfinite, is_finite)
REAMP_DETAIL_CLASSIFIER(isinf, is_infinite)
REAMP_DETAIL_CLASSIFIER(isnan, is_nan)
REAMP_DETAIL_CLASSIFIER(isnormal, is_normal)
#undef REAMP_DETAIL_CLASSIFIER

inline double nan(int) restrict(amp) {
  return reamp_detail::format_of<double>::quiet_nan();
}

inline float nanf(int) restrict(amp) {
  return reamp_detail::format_of<float>::quiet_nan();
}

} // namespace precise_math
} // namespace Concurrency
