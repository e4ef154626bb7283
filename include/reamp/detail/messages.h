// How a kernel's thread writes to the launch's message log, which reamp/abi.h lays out.
#pragma once

#include <reamp/abi.h>
#include <reamp/detail/config.h>
#include <reamp/detail/intrinsics.h>

namespace Concurrency {
namespace reamp_detail {

inline reamp_message_argument wide_argument(std::uint32_t type, std::uint64_t bits) restrict(amp) {
  return {type, static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
}

inline reamp_message_argument message_argument(float value) restrict(amp) {
  return {REAMP_ARGUMENT_FLOAT, __builtin_bit_cast(std::uint32_t, value), 0};
}

inline reamp_message_argument message_argument(double value) restrict(amp) {
  return wide_argument(REAMP_ARGUMENT_DOUBLE, __builtin_bit_cast(std::uint64_t, value));
}

inline reamp_message_argument message_argument(const char* literal) restrict(amp) {
  return {REAMP_ARGUMENT_TEXT, __reamp_text(literal), 0};
}

template <class T, REAMP_DETAIL_REQUIRES(std::is_integral<T>::value)>
reamp_message_argument message_argument(T value) restrict(amp) {
  const bool is_signed = std::is_signed<T>::value;
  if (sizeof(T) > sizeof(std::uint32_t))
    return wide_argument(is_signed ? REAMP_ARGUMENT_INT64 : REAMP_ARGUMENT_UINT64,
                         static_cast<std::uint64_t>(value));
  return {is_signed ? REAMP_ARGUMENT_INT32 : REAMP_ARGUMENT_UINT32, static_cast<std::uint32_t>(value), 0};
}

template <class T, REAMP_DETAIL_REQUIRES(std::is_enum<T>::value)>
reamp_message_argument message_argument(T value) restrict(amp) {
  return message_argument(static_cast<typename std::underlying_type<T>::type>(value));
}

// reamp++ refuses the call in the user's own line.
template <class T, REAMP_DETAIL_REQUIRES(!std::is_integral<T>::value && !std::is_enum<T>::value)>
reamp_message_argument message_argument(const T&) restrict(amp) {
  return {};
}

template <class... Arguments>
void post_message(reamp_message_kind kind, const char* format, Arguments... arguments) restrict(amp) {
  reamp_message* const log = __reamp_message_log();
  reamp_message_counts& counts = *reinterpret_cast<reamp_message_counts*>(log);
  const bool is_print = kind == REAMP_MESSAGE_PRINT;
  reamp_message_count& count = is_print ? counts.prints : counts.failures;
  const std::uint32_t place = __reamp_atomic_add(&count.kept, 1);
  if (place >= (is_print ? REAMP_MOST_PRINTS : REAMP_MOST_FAILURES)) {
    // Taken back, so that the count cannot wrap around.
    __reamp_atomic_add(&count.kept, ~0u);
    __reamp_atomic_add(&count.lost, 1);
    return;
  }

  reamp_message& message = log[place + (is_print ? REAMP_FIRST_PRINT : REAMP_FIRST_FAILURE)];
  message.kind = kind;
  message.call_site = __reamp_call_site();
  message.format = __reamp_text(format);
  for (int axis = 0; axis < 3; ++axis)
    message.thread[axis] = static_cast<std::uint32_t>(__reamp_global_id(axis));
  const reamp_message_argument given[] = {arguments..., {}};
  const std::uint32_t kept = sizeof...(arguments) < REAMP_MOST_MESSAGE_ARGUMENTS
                                 ? sizeof...(arguments)
                                 : REAMP_MOST_MESSAGE_ARGUMENTS;
  message.argument_count = kept;
  for (std::uint32_t number = 0; number != kept; ++number)
    message.arguments[number] = given[number];
}

} // namespace reamp_detail
} // namespace Concurrency
