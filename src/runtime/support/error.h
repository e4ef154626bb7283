// The runtime's one exception type. The C API turns it into a status and a message.
#pragma once

#include <reamp/runtime.h>

#include <stdexcept>
#include <string>
#include <type_traits>

namespace reamp::runtime {

class Error : public std::runtime_error {
public:
  static constexpr int kIllegalAddress = 700;
  static constexpr int kAssertion = 710;
  static constexpr int kMisalignedAddress = 716;
  static constexpr int kLaunchFailure = 719;

  Error(reamp_status status, const std::string& message, int cudaError = 0)
      : std::runtime_error(message), status_(status), cudaError_(cudaError) {}

  /// `reason` is an HRESULT.
  static Error removal(const std::string& message, int32_t reason) {
    Error error(REAMP_DEVICE_REMOVED, message);
    error.removalReason_ = reason;
    return error;
  }

  reamp_status status() const { return status_; }
  /// The number that a CUDA program is to see, or 0 if the status decides it.
  int cudaError() const { return cudaError_; }
  /// 0 if it is unknown.
  int32_t removalReason() const { return removalReason_; }

private:
  reamp_status status_;
  int cudaError_;
  int32_t removalReason_ = 0;
};

/// Joins text and numbers. Unlike a stream, it ignores the program's locale and works before main.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  auto append = [&text]<class Part>(const Part& part) {
    if constexpr (std::is_arithmetic_v<Part>)
      text += std::to_string(part);
    else
      text += part;
  };
  (append(parts), ...);
  return text;
}

/// Joins a range of text or numbers with commas.
template <class Range>
std::string listed(const Range& items) {
  std::string text;
  for (const auto& item : items)
    text += concat(text.empty() ? "" : ", ", item);
  return text;
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(reamp_status status, const Parts&... parts) {
  throw Error(status, concat(parts...));
}

} // namespace reamp::runtime
