#pragma once

#include "runtime/device/grid.h"
#include "runtime/devices/cuda/driver_api.h"
#include "runtime/support/error.h"
#include "runtime/support/fork.h"

#include <atomic>
#include <map>
#include <memory>
#include <utility>

namespace reamp::runtime::cuda {

struct GridLimits {
  Size3 blocks{};
  uint32_t multiprocessors = 0;
};

/// One GPU's primary context, which Reamp shares with any CUDA code in the program. It starts on first use.
class Context {
public:
  Context(const DriverApi& api, int ordinal);

  const DriverApi& api() const { return api_; }
  const std::string& path() const { return path_; }
  int device() const { return device_; }
  int attribute(Attribute attribute) const;
  const GridLimits& gridLimits() const { return gridLimits_; }
  uint64_t maxPitch() const { return maxPitch_; }

  /// Lets this GPU read the other's memory, where the hardware can.
  bool reaches(Context& other);

  /// `action` continues "could not".
  template <class... Parts>
  void check(Result result, const Parts&... action) const {
    if (result != Result::Success) [[unlikely]]
      throwError(result, concat(action...));
  }

  /// Makes the context current for a while, and then puts back any other that the program had chosen.
  class Scope {
  public:
    explicit Scope(Context& context);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

  private:
    const DriverApi& api_;
    ContextHandle displaced_ = nullptr;
  };

private:
  [[noreturn, gnu::cold]] void throwError(Result result, const std::string& action) const;
  static reamp_status statusOf(Result result);
  ContextHandle handle();

  DriverApi api_;
  std::string path_;
  int device_ = 0;
  GridLimits gridLimits_;
  uint64_t maxPitch_ = 0;
  uint32_t generation_ = forkGeneration();
  std::atomic<ContextHandle> handle_{nullptr};
  ForkSafeMutex& mutex_ = ForkSafeMutex::create();
  std::map<Context*, bool> reached_;
};

/// Owns something of the driver's, which the function `Destroy` gives back.
template <class Handle, Result (*DriverApi::*Destroy)(Handle)>
class Owned {
public:
  explicit Owned(Context& context) : context_(context) {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() {
    try {
      if (handle_) {
        Context::Scope scope(context_);
        (context_.api().*Destroy)(handle_);
      }
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): it went with the driver.
    }
  }

  Handle get() const { return handle_; }
  Handle* receive() { return &handle_; }

private:
  Context& context_;
  Handle handle_{};
};

} // namespace reamp::runtime::cuda
