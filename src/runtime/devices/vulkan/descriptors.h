#pragma once

#include "runtime/devices/vulkan/timeline.h"

#include <unordered_map>

namespace reamp::runtime::vulkan {

/// The buffers of one launch, as image/shader_abi.h lists them.
struct Bindings {
  static constexpr uint32_t kOtherBuffers = 3; ///< Than those of the slots.

  std::span<VulkanBuffer* const> slots; ///< Each once.
  VulkanBuffer* block = nullptr;
  bool isBlockUniform = false;
  VulkanBuffer* scratch = nullptr;
  VulkanBuffer* tables = nullptr;
};

/// Descriptor sets, each written once and then found again by its buffers. When the pool is full, all of them
/// are dropped together. It needs the timeline's lock.
class DescriptorCache {
public:
  DescriptorCache(const Context& context, Timeline& timeline) : context_(context), timeline_(timeline) {}

  VkDescriptorSet find(VkDescriptorSetLayout layout, const Bindings& bindings);

private:
  using Pool = Owned<VkDescriptorPool, &DeviceApi::vkDestroyDescriptorPool>;

  VkDescriptorSet allocate(VkDescriptorSetLayout layout, uint32_t storageBuffers);
  void replacePool(uint32_t leastStorageBuffers);
  void write(VkDescriptorSet set, const Bindings& bindings) const;

  const Context& context_;
  Timeline& timeline_;
  std::shared_ptr<Pool> pool_;
  uint32_t setsLeft_ = 0;
  uint32_t storageBuffersLeft_ = 0;
  std::unordered_map<std::string, VkDescriptorSet> sets_;
  std::string key_; ///< Kept for its capacity.
};

} // namespace reamp::runtime::vulkan
