// Math for float that gives up accuracy where the device has something quicker.
#pragma once

#include <reamp/detail/fast_functions.h>

namespace Concurrency {
namespace fast_math {

#define REAMP_DETAIL_ROW(name, signature, builtin, in_precise, in_fast, host)                                \
  REAMP_DETAIL_IF_##in_fast(REAMP_DETAIL_MATH_FLOAT_FORMS(name, signature, host, reamp_detail::fast))
REAMP_DETAIL_MATH_TABLE(REAMP_DETAIL_ROW)
#undef REAMP_DETAIL_ROW

#define REAMP_DETAIL_CLASSIFIER(name, test)                                                                  \
  REAMP_DETAIL_MATH_int_result(REAMP_DETAIL_MATH_FORWARD, float, name, reamp_detail::format_of<float>::test)
REAMP_DETAIL_CLASSIFIER(isfinite, is_finite)
REAMP_DETAIL_CLASSIFIER(isinf, is_infinite)
REAMP_DETAIL_CLASSIFIER(isnan, is_nan)
#undef REAMP_DETAIL_CLASSIFIER

} // namespace fast_math
} // namespace Concurrency
