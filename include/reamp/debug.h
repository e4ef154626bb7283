// Printing and failing from a kernel, on every device. A launch of a kernel that uses these waits for its
// end.
#pragma once

#include <reamp/detail/messages.h>

#define REAMP_DETAIL_DEBUG_FUNCTION __attribute__((annotate("reamp.debug")))

namespace Concurrency {

// Prints to the standard output, with C's formatting and at most six arguments.
template <class... Arguments>
REAMP_DETAIL_DEBUG_FUNCTION void direct3d_printf(const char* format, Arguments... arguments) restrict(amp) {
  reamp_detail::post_message(REAMP_MESSAGE_PRINT, format, reamp_detail::message_argument(arguments)...);
}

// Prints to the standard error, and makes the launch throw. The thread goes on.
template <class... Arguments>
REAMP_DETAIL_DEBUG_FUNCTION void direct3d_errorf(const char* format, Arguments... arguments) restrict(amp) {
  reamp_detail::post_message(REAMP_MESSAGE_ERROR, format, reamp_detail::message_argument(arguments)...);
}

// Ends the thread without running destructors, and makes the launch throw.
REAMP_DETAIL_DEBUG_FUNCTION inline void direct3d_abort() restrict(amp) {
  reamp_detail::post_message(REAMP_MESSAGE_ABORT, "");
  __reamp_end_thread();
}

REAMP_DETAIL_DEBUG_FUNCTION inline void direct3d_assert(bool condition) restrict(amp) {
  if (condition)
    return;
  reamp_detail::post_message(REAMP_MESSAGE_ASSERTION, "");
  __reamp_end_thread();
}

} // namespace Concurrency

#undef REAMP_DETAIL_DEBUG_FUNCTION
