#pragma once

#include "cache/disk_cache.h"
#include "runtime/device/driver_life.h"
#include "runtime/device/shader_limits.h"
#include "runtime/devices/opencl/api.h"
#include "runtime/support/error.h"

#include <set>
#include <utility>

namespace reamp::runtime::opencl {

/// What is known of a device before it starts.
struct Description {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  DeviceInfo info;
  ShaderLimits limits;
  uint64_t largestAllocation = 0;
  bool breaksConditionalBarriers = false;
  std::string compiler; ///< Changes whenever the driver's binaries might.
};

/// One device's context. It starts on first use, and lasts as long as the process.
class Context {
public:
  Context(const Api& api, Description description)
      : api_(api), description_(std::move(description)), life_(path()) {}

  /// Throws if the driver may no longer be called.
  const Api& api() const {
    life_.check();
    return api_;
  }
  bool isAlive() const { return life_.isAlive(); }

  DriverLife& life() { return life_; }

  const Description& description() const { return description_; }
  const std::string& path() const { return description_.info.path; }
  const DiskCache& cache() const { return cache_; }

  cl_context handle();
  /// For mapping and placing buffers, which must not wait for any stream.
  cl_command_queue serviceQueue();

  /// The context keeps track of the queues, to finish them when the program ends.
  cl_command_queue createQueue();
  void finishAndRelease(cl_command_queue queue) noexcept;

  /// `action` continues "could not".
  template <class... Parts>
  void check(cl_int result, const Parts&... action) const {
    if (result != CL_SUCCESS) [[unlikely]]
      fail(life_.note(statusOf(result)), path(), " could not ", action..., " (", describe(result), ")");
  }

  /// For the result of a wait. Drivers agree on no code for a lost device.
  void checkWork(cl_int result) const;

private:
  static reamp_status statusOf(cl_int result);
  void finishAll();

  Api api_;
  Description description_;
  DriverLife life_;
  DiskCache cache_ = DiskCache::ofUser();

  std::mutex mutex_;
  cl_context handle_ = nullptr;
  cl_command_queue serviceQueue_ = nullptr;
  std::set<cl_command_queue> queues_;
};

/// Owns something of the driver's, which the function `Release` gives back. The driver itself keeps it until
/// the commands that use it have finished.
template <class Handle, auto Release>
class Owned {
public:
  explicit Owned(Context& context) : context_(context) {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { reset(nullptr); }

  Handle get() const { return handle_; }

  void reset(Handle handle) {
    if (Handle old = std::exchange(handle_, handle); old && context_.isAlive())
      (context_.api().*Release)(old);
  }

private:
  Context& context_;
  Handle handle_ = nullptr;
};

} // namespace reamp::runtime::opencl
