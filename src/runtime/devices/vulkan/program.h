#pragma once

#include "cache/disk_cache.h"
#include "runtime/devices/vulkan/timeline.h"

namespace reamp::runtime::vulkan {

struct Pipeline {
  explicit Pipeline(const Context& context) : setLayout(context), layout(context), handle(context) {}

  Owned<VkDescriptorSetLayout, &DeviceApi::vkDestroyDescriptorSetLayout> setLayout;
  Owned<VkPipelineLayout, &DeviceApi::vkDestroyPipelineLayout> layout;
  Owned<VkPipeline, &DeviceApi::vkDestroyPipeline> handle;
};

/// SPIR-V, and a pipeline for each shape of group and each way in which its slots have shared buffers.
class KernelProgram final : public Program {
public:
  KernelProgram(Heap& heap, Timeline& timeline, const DiskCache& cache, const image::KernelImage& image,
                const image::Code& code);

  const image::Code& code() const { return code_; }
  VulkanBuffer* tables() const { return tables_.get(); }

  /// `specialization` is the group's shape, the words of the launch's tile memory, the number of distinct
  /// buffers, and then the place of each used slot's buffer among those.
  const Pipeline& pipeline(std::span<const uint32_t> specialization) const;
  static constexpr size_t kTileWordsPlace = 3;
  static constexpr size_t kBufferCountPlace = 4;
  static constexpr size_t kFirstSlotPlace = 5;

private:
  void createLayouts(Pipeline& pipeline, uint32_t buffers) const;
  void compile(Pipeline& pipeline, std::span<const uint32_t> specialization) const;

  const Context& context_;
  const DiskCache& cache_;
  const image::KernelImage& image_;
  const image::Code& code_;
  std::vector<uint32_t> module_;
  std::shared_ptr<VulkanBuffer> tables_;

  mutable std::mutex mutex_;
  mutable std::map<std::string, std::unique_ptr<Pipeline>, std::less<>> pipelines_;
};

} // namespace reamp::runtime::vulkan
