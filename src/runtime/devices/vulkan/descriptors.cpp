#include "runtime/devices/vulkan/descriptors.h"

#include "image/shader_abi.h"

namespace reamp::runtime::vulkan {
namespace {

constexpr uint32_t kSetsInPool = 512;
constexpr uint32_t kStorageBuffersInPool = 8 * kSetsInPool;

} // namespace

// Sets with the same bindings have compatible layouts, so kernels share them.
VkDescriptorSet DescriptorCache::find(VkDescriptorSetLayout layout, const Bindings& bindings) {
  key_.assign(1, bindings.isBlockUniform ? 'u' : 's');
  auto addToKey = [this](const VulkanBuffer* buffer) {
    uint64_t serial = buffer ? buffer->serial() : 0;
    key_.append(reinterpret_cast<const char*>(&serial), sizeof serial);
  };
  std::ranges::for_each(std::array{bindings.block, bindings.scratch, bindings.tables}, addToKey);
  std::ranges::for_each(bindings.slots, addToKey);
  if (auto known = sets_.find(key_); known != sets_.end())
    return known->second;

  VkDescriptorSet set = allocate(layout, bindings.slots.size() + Bindings::kOtherBuffers);
  write(set, bindings);
  sets_.emplace(key_, set);
  return set;
}

VkDescriptorSet DescriptorCache::allocate(VkDescriptorSetLayout layout, uint32_t storageBuffers) {
  if (setsLeft_ == 0 || storageBuffersLeft_ < storageBuffers)
    replacePool(storageBuffers);
  --setsLeft_;
  storageBuffersLeft_ -= storageBuffers;
  const VkDescriptorSetAllocateInfo request{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                            .descriptorPool = pool_->get(),
                                            .descriptorSetCount = 1,
                                            .pSetLayouts = &layout};
  VkDescriptorSet set = nullptr;
  context_.check(context_.api().vkAllocateDescriptorSets(context_.device(), &request, &set),
                 "allocate descriptors");
  return set;
}

void DescriptorCache::replacePool(uint32_t leastStorageBuffers) {
  const VkDescriptorPoolSize sizes[] = {
      {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, std::max(kStorageBuffersInPool, leastStorageBuffers)},
      {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, kSetsInPool}};
  const VkDescriptorPoolCreateInfo request{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                           .maxSets = kSetsInPool,
                                           .poolSizeCount = std::size(sizes),
                                           .pPoolSizes = sizes};
  auto fresh = std::make_shared<Pool>(context_);
  context_.check(fresh->create(&DeviceApi::vkCreateDescriptorPool, &request), "create a descriptor pool");
  timeline_.keep(pool_);
  pool_ = std::move(fresh);
  sets_.clear();
  setsLeft_ = kSetsInPool;
  storageBuffersLeft_ = sizes[0].descriptorCount;
}

void DescriptorCache::write(VkDescriptorSet set, const Bindings& bindings) const {
  auto writeOne = [&](uint32_t binding, uint32_t element, const VulkanBuffer* buffer, bool isUniform) {
    if (!buffer)
      return;
    const uint64_t range = isUniform ? image::kMaxUniformBlock : context_.description().limits.bufferRange;
    const VkDescriptorBufferInfo place{buffer->handle(), 0, std::min(buffer->size(), range)};
    const VkWriteDescriptorSet request{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                       .dstSet = set,
                                       .dstBinding = binding,
                                       .dstArrayElement = element,
                                       .descriptorCount = 1,
                                       .descriptorType = isUniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                                                   : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                       .pBufferInfo = &place};
    context_.api().vkUpdateDescriptorSets(context_.device(), 1, &request, 0, nullptr);
  };
  for (uint32_t i = 0; i < bindings.slots.size(); ++i)
    writeOne(image::spirv::kBuffersBinding, i, bindings.slots[i], false);
  writeOne(image::spirv::kBlockBinding, 0, bindings.block, bindings.isBlockUniform);
  writeOne(image::spirv::kScratchBinding, 0, bindings.scratch, false);
  writeOne(image::spirv::kTablesBinding, 0, bindings.tables, false);
}

} // namespace reamp::runtime::vulkan
