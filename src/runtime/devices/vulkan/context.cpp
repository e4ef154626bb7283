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
  const VkDeviceCreateInfo request{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queue,
                                   .enabledExtensionCount =
                                       static_cast<uint32_t>(description_.extensions.size()),
                                   .ppEnabledExtensionNames = description_.extensions.data(),
                                   .pEnabledFeatures = &description_.features};
  VkDevice device = nullptr;
  check(instance.vkCreateDevice(description_.device, &request, nullptr, &device), "start");
  return device;
}

std::shared_ptr<void> Context::countAllocation() const {
  const uint32_t count = ++allocations_;
  std::shared_ptr<void> counted(nullptr, [this](void*) { --allocations_; });
  if (count > description_.mostAllocations)
    fail(REAMP_OUT_OF_MEMORY, path(), " could not allocate memory: its driver allows ",
         description_.mostAllocations, " allocations at a time");
  return counted;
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
