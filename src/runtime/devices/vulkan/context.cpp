#include "runtime/devices/vulkan/context.h"

namespace reamp::runtime::vulkan {

Context::Context(const InstanceApi& instance, const Description& description, const DriverLife& life)
    : description_(description), life_(life), device_(createDevice(instance)),
      api_(instance.vkGetDeviceProcAddr, device_) {}

VkDevice Context::createDevice(const InstanceApi& instance) const {
  const float priority = 0.5F;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = description_.queueFamily,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const char* const extension = VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME;
  const VkDeviceCreateInfo request{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queue,
                                   .enabledExtensionCount = description_.hasFloatControls ? 1U : 0U,
                                   .ppEnabledExtensionNames = &extension,
                                   .pEnabledFeatures = &description_.features};
  VkDevice device = nullptr;
  check(instance.vkCreateDevice(description_.device, &request, nullptr, &device), "start");
  return device;
}

reamp_status Context::statusOf(VkResult result) {
  switch (result) {
  case VK_ERROR_OUT_OF_HOST_MEMORY:
  case VK_ERROR_OUT_OF_DEVICE_MEMORY:
  case VK_ERROR_MEMORY_MAP_FAILED:
  case VK_ERROR_TOO_MANY_OBJECTS:
    return REAMP_OUT_OF_MEMORY;
  case VK_ERROR_DEVICE_LOST:
    return REAMP_DEVICE_REMOVED;
  default:
    return REAMP_FAILED;
  }
}

} // namespace reamp::runtime::vulkan
