// The functions of Vulkan 1.1 that the device uses, found through the loader at run time.
#pragma once

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <optional>
#include <string>
#include <utility>

// Vulkan's structures are meant to be zero in every field that is not named.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

namespace reamp::runtime::vulkan {

// clang-format off
#define REAMP_VULKAN_INSTANCE_FUNCTIONS(X)                                                                   \
  X(vkEnumeratePhysicalDevices) X(vkEnumerateDeviceExtensionProperties) X(vkGetPhysicalDeviceProperties)     \
  X(vkGetPhysicalDeviceProperties2) X(vkGetPhysicalDeviceFeatures) X(vkGetPhysicalDeviceMemoryProperties)    \
  X(vkGetPhysicalDeviceQueueFamilyProperties) X(vkCreateDevice) X(vkGetDeviceProcAddr)

#define REAMP_VULKAN_DEVICE_FUNCTIONS(X)                                                                     \
  X(vkGetDeviceQueue) X(vkQueueSubmit)                                                                       \
  X(vkCreateFence) X(vkDestroyFence) X(vkResetFences) X(vkGetFenceStatus) X(vkWaitForFences)                 \
  X(vkAllocateMemory) X(vkFreeMemory) X(vkMapMemory)                                                         \
  X(vkCreateBuffer) X(vkDestroyBuffer) X(vkGetBufferMemoryRequirements) X(vkBindBufferMemory)                \
  X(vkCreateCommandPool) X(vkDestroyCommandPool) X(vkResetCommandPool) X(vkAllocateCommandBuffers)           \
  X(vkBeginCommandBuffer) X(vkEndCommandBuffer) X(vkCmdPipelineBarrier) X(vkCmdCopyBuffer)                   \
  X(vkCmdUpdateBuffer) X(vkCmdBindPipeline) X(vkCmdBindDescriptorSets) X(vkCmdPushConstants) X(vkCmdDispatch)\
  X(vkCreateDescriptorSetLayout) X(vkDestroyDescriptorSetLayout) X(vkCreateDescriptorPool)                   \
  X(vkDestroyDescriptorPool) X(vkAllocateDescriptorSets) X(vkUpdateDescriptorSets)                           \
  X(vkCreateShaderModule) X(vkDestroyShaderModule) X(vkCreatePipelineLayout) X(vkDestroyPipelineLayout)      \
  X(vkCreatePipelineCache) X(vkDestroyPipelineCache) X(vkGetPipelineCacheData)                               \
  X(vkCreateQueryPool) X(vkDestroyQueryPool) X(vkGetQueryPoolResults)                                        \
  X(vkCmdResetQueryPool) X(vkCmdWriteTimestamp)                                                              \
  X(vkCreateComputePipelines) X(vkDestroyPipeline)
// clang-format on

#define REAMP_VULKAN_DECLARE(name) PFN_##name name = nullptr;

struct InstanceApi {
  InstanceApi(PFN_vkGetInstanceProcAddr find, VkInstance instance);

  VkInstance instance;
  REAMP_VULKAN_INSTANCE_FUNCTIONS(REAMP_VULKAN_DECLARE)
};

struct DeviceApi {
  DeviceApi(PFN_vkGetDeviceProcAddr find, VkDevice device);

  REAMP_VULKAN_DEVICE_FUNCTIONS(REAMP_VULKAN_DECLARE)
};

#undef REAMP_VULKAN_DECLARE

std::string describe(VkResult result);

} // namespace reamp::runtime::vulkan
