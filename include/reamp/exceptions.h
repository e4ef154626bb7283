// The exceptions that the library throws. Making or copying one never throws another.
#pragma once

#include <reamp/detail/config.h>

// A signed 32-bit type everywhere, and on Windows the very type that its own headers declare.
#ifdef _WIN32
typedef long HRESULT;
#else
typedef int HRESULT;
#endif

namespace Concurrency {
namespace reamp_detail {

constexpr HRESULT error_failed = static_cast<HRESULT>(0x80004005u);
constexpr HRESULT error_invalid_argument = static_cast<HRESULT>(0x80070057u);
constexpr HRESULT error_out_of_memory = static_cast<HRESULT>(0x8007000Eu);
constexpr HRESULT error_device_removed = static_cast<HRESULT>(0x887A0005u);

} // namespace reamp_detail

class runtime_exception : public std::exception {
public:
  runtime_exception(const char* message, HRESULT error_code) noexcept : error_code_(error_code) {
    try {
      if (message)
        message_ = std::make_shared<std::string>(message);
    } catch (const std::bad_alloc&) {
      // The type and the code still say what went wrong.
    }
  }

  explicit runtime_exception(HRESULT error_code) noexcept : error_code_(error_code) {}

  const char* what() const noexcept override {
    return message_ ? message_->c_str() : "concurrency::runtime_exception";
  }

  HRESULT get_error_code() const noexcept { return error_code_; }

private:
  std::shared_ptr<const std::string> message_;
  HRESULT error_code_;
};

#define REAMP_DETAIL_EXCEPTION(name, error_code)                                                             \
  class name : public runtime_exception {                                                                    \
  public:                                                                                                    \
    name() noexcept : name("concurrency::" #name) {}                                                         \
    explicit name(const char* message) noexcept : runtime_exception(message, reamp_detail::error_code) {}    \
  }

REAMP_DETAIL_EXCEPTION(out_of_memory, error_out_of_memory);
REAMP_DETAIL_EXCEPTION(invalid_compute_domain, error_failed);
REAMP_DETAIL_EXCEPTION(unsupported_feature, error_failed);
REAMP_DETAIL_EXCEPTION(uninitialized_object, error_failed);
#undef REAMP_DETAIL_EXCEPTION

class accelerator_view_removed : public runtime_exception {
public:
  explicit accelerator_view_removed(const char* message, HRESULT reason) noexcept
      : runtime_exception(message, reamp_detail::error_device_removed), reason_(reason) {}

  explicit accelerator_view_removed(HRESULT reason) noexcept
      : accelerator_view_removed("concurrency::accelerator_view_removed", reason) {}

  HRESULT get_view_removed_reason() const noexcept { return reason_; }

private:
  HRESULT reason_;
};

} // namespace Concurrency
