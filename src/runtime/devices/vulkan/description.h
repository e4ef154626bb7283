#pragma once

#include "runtime/device/shader_limits.h"
#include "runtime/devices/vulkan/api.h"

namespace reamp::runtime::vulkan {

/// What is known of a device before it starts.
struct Description {
  VkPhysicalDevice device = nullptr;
  DeviceInfo info;
  ShaderLimits limits;
  uint32_t mostStorageBuffers = 0; ///< In one kernel.
  uint64_t largestAllocation = 0;
  uint32_t mostAllocations = 0;
  uint32_t queueFamily = 0;
  uint32_t timestampBits = 0;
  double nanosecondsPerTick = 0;
  VkPhysicalDeviceFeatures features{}; ///< Those to enable.
  VkPhysicalDeviceMemoryProperties memory{};
  std::vector<const char*> extensions; ///< Those to enable.
  VkPhysicalDeviceFloatControlsProperties floatControls{};
  std::string compiler; ///< Changes whenever the driver's pipeline caches might.
};

/// Throws an Error that says why, if the device cannot be used.
Description describeDevice(const InstanceApi& api, VkPhysicalDevice device);

} // namespace reamp::runtime::vulkan
