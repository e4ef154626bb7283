// Turns the C API's failures into AMP's exceptions.
#pragma once

#include <reamp/exceptions.h>
#include <reamp/runtime.h>

namespace Concurrency {
namespace reamp_detail {

[[noreturn]] __attribute__((cold, noinline)) inline void throw_failure(reamp_status status) {
  const char* message = reamp_last_error();
  switch (status) {
  case REAMP_INVALID_ARGUMENT:
    throw runtime_exception(message, error_invalid_argument);
  case REAMP_OUT_OF_MEMORY:
    throw out_of_memory(message);
  case REAMP_INVALID_DOMAIN:
    throw invalid_compute_domain(message);
  case REAMP_UNSUPPORTED:
    throw unsupported_feature(message);
  case REAMP_DEVICE_REMOVED:
    throw accelerator_view_removed(message, reamp_last_removal_reason() != 0 ? reamp_last_removal_reason()
                                                                             : error_device_removed);
  default:
    throw runtime_exception(message, error_failed);
  }
}

inline void check(reamp_status status) {
  if (status != REAMP_OK)
    throw_failure(status);
}

} // namespace reamp_detail
} // namespace Concurrency
