#pragma once

#include "runtime/device/driver_life.h"
#include "runtime/devices/vulkan/description.h"
#include "runtime/support/error.h"

namespace reamp::runtime::vulkan {

/// A started device. It lasts as long as the process.
class Context {
public:
  Context(const InstanceApi& instance, const Description& description, const DriverLife& life);

  /// Throws if the driver may no longer be called.
  const DeviceApi& api() const {
    life_.check();
    return api_;
  }
  const DriverLife& life() const { return life_; }
  VkDevice device() const { return device_; }
  const Description& description() const { return description_; }
  const std::string& path() const { return description_.info.path; }

  /// Counts one of the allocations of memory, of which a driver may allow only 4,096, until the result goes.
  std::shared_ptr<void> countAllocation() const;

  /// `action` continues "could not".
  template <class... Parts>
  void check(VkResult result, const Parts&... action) const {
    if (result != VK_SUCCESS) [[unlikely]]
      fail(life_.note(statusOf(result)), path(), " could not ", action..., " (", describe(result), ")");
  }

private:
  static reamp_status statusOf(VkResult result);
  VkDevice createDevice(const InstanceApi& instance) const;

  const Description& description_;
  const DriverLife& life_;
  VkDevice device_;
  DeviceApi api_;
  mutable std::atomic<uint32_t> allocations_{0};
};

/// Owns something of the driver's, which the function `Destroy` gives back.
template <class Handle, auto Destroy>
class Owned {
public:
  explicit Owned(const Context& context) : context_(context) {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() {
    if (handle_ && context_.life().isAlive())
      (context_.api().*Destroy)(context_.device(), handle_, nullptr);
  }

  const Handle& get() const { return handle_; }

  /// For a function like vkCreateBuffer, whose output means nothing after a failure.
  VkResult create(auto function, const auto&... request) {
    Handle made = nullptr;
    VkResult result = (context_.api().*function)(context_.device(), request..., nullptr, &made);
    handle_ = result == VK_SUCCESS ? made : nullptr;
    return result;
  }

private:
  const Context& context_;
  Handle handle_ = nullptr;
};

} // namespace reamp::runtime::vulkan
