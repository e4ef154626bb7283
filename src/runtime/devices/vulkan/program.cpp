#include "runtime/devices/vulkan/program.h"

#include "image/shader_abi.h"
#include "runtime/devices/vulkan/float_controls.h"
#include "runtime/devices/vulkan/instance.h"

#include <cstring>

namespace reamp::runtime::vulkan {
namespace {

namespace spirv = image::spirv;

std::string_view bytesOf(std::span<const uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

/// The driver's cache for one pipeline, which makes it one entry on disk.
class PipelineCache {
public:
  PipelineCache(const Context& context, const DiskCache& disk, std::string key)
      : context_(context), disk_(disk), key_(std::move(key)), stored_(disk.find(key_).value_or("")),
        cache_(context) {
    const VkPipelineCacheCreateInfo request{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                            .initialDataSize = stored_.size(),
                                            .pInitialData = stored_.data()};
    if (disk.isOn())
      cache_.create(&DeviceApi::vkCreatePipelineCache, &request);
  }

  /// It may be null.
  VkPipelineCache handle() const { return cache_.get(); }

  void save() const {
    auto read = [&](size_t& size, void* data) {
      return context_.api().vkGetPipelineCacheData(context_.device(), handle(), &size, data) == VK_SUCCESS;
    };
    size_t size = 0;
    if (!handle() || !stored_.empty() || !read(size, nullptr))
      return;
    if (std::string data(size, '\0'); read(size, data.data()))
      disk_.store(key_, std::string_view(data).substr(0, size));
  }

private:
  const Context& context_;
  const DiskCache& disk_;
  std::string key_;
  std::string stored_;
  Owned<VkPipelineCache, &DeviceApi::vkDestroyPipelineCache> cache_;
};

} // namespace

KernelProgram::KernelProgram(Heap& heap, Timeline& timeline, const DiskCache& cache,
                             const image::KernelImage& image, const image::Code& code)
    : context_(heap.context()), cache_(cache), image_(image),
      code_(fittingCode(context_.path(), context_.description().limits, image, code)),
      module_(code_.program.size() / sizeof(uint32_t)) {
  if (module_.empty() || code_.inlineWords.size() > spirv::kMaxInlineWords)
    fail(REAMP_FAILED, describeKernel(image), " is damaged");
  std::memcpy(module_.data(), code_.program.data(), module_.size() * sizeof(uint32_t));
  requestFloatControls(module_, context_.description().floatControls, (code_.features & image::Doubles) != 0);

  if (!code_.tables.empty()) {
    tables_ = std::make_shared<VulkanBuffer>(heap, code_.tables.size());
    std::lock_guard lock(timeline);
    timeline.fill(*tables_, code_.tables);
    timeline.keep(tables_);
  }
}

const Pipeline& KernelProgram::pipeline(std::span<const uint32_t> specialization) const {
  context_.life().check();
  std::lock_guard lock(mutex_);
  if (auto known = pipelines_.find(bytesOf(specialization)); known != pipelines_.end())
    return *known->second;
  auto fresh = std::make_unique<Pipeline>(context_);
  createLayouts(*fresh, specialization[kBufferCountPlace]);
  compile(*fresh, specialization);
  return *pipelines_.emplace(bytesOf(specialization), std::move(fresh)).first->second;
}

void KernelProgram::createLayouts(Pipeline& pipeline, uint32_t buffers) const {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  uint32_t storageBuffers = 0;
  auto add = [&](uint32_t binding, uint32_t count,
                 VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) {
    if (count != 0)
      bindings.push_back({binding, type, count, VK_SHADER_STAGE_COMPUTE_BIT, nullptr});
    storageBuffers += type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER ? count : 0;
  };
  add(spirv::kBuffersBinding, buffers);
  add(spirv::kBlockBinding, code_.blockPlace == image::BlockPlace::Uniform,
      VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER);
  add(spirv::kBlockBinding, code_.blockPlace == image::BlockPlace::Storage);
  add(spirv::kScratchBinding, code_.isFolded);
  add(spirv::kTablesBinding, tables_ != nullptr);
  if (uint32_t most = context_.description().mostStorageBuffers; storageBuffers > most)
    fail(REAMP_UNSUPPORTED, describeKernel(image_), " needs ", storageBuffers, " buffers, but ",
         context_.path(), " allows ", most);

  const VkDescriptorSetLayoutCreateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = static_cast<uint32_t>(bindings.size()),
                                            .pBindings = bindings.data()};
  context_.check(pipeline.setLayout.create(&DeviceApi::vkCreateDescriptorSetLayout, &set), "lay out ",
                 describeKernel(image_));
  const VkPushConstantRange words{VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                  static_cast<uint32_t>(code_.inlineWords.size() * sizeof(uint32_t))};
  const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = 1,
                                          .pSetLayouts = &pipeline.setLayout.get(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &words};
  context_.check(pipeline.layout.create(&DeviceApi::vkCreatePipelineLayout, &layout), "lay out ",
                 describeKernel(image_));
}

void KernelProgram::compile(Pipeline& pipeline, std::span<const uint32_t> specialization) const {
  std::vector<VkSpecializationMapEntry> entries;
  std::vector<uint32_t> values;
  auto specialize = [&](uint32_t id, uint32_t value) {
    entries.push_back({id, static_cast<uint32_t>(values.size() * sizeof value), sizeof value});
    values.push_back(value);
  };
  for (uint32_t axis = 0; axis < 3; ++axis)
    specialize(spirv::kGroupSizeId + axis, specialization[axis]);
  specialize(spirv::kFusedFmaId, context_.description().info.vendorId == kNvidia);
  specialize(spirv::kTileWordsId, specialization[kTileWordsPlace]);
  specialize(spirv::kBufferCountId, specialization[kBufferCountPlace]);
  for (uint32_t slot = 0; kFirstSlotPlace + slot < specialization.size(); ++slot)
    specialize(spirv::kFirstBufferId + slot, specialization[kFirstSlotPlace + slot]);
  const VkSpecializationInfo constants{static_cast<uint32_t>(entries.size()), entries.data(),
                                       bytesOf(values).size(), values.data()};

  const PipelineCache cache(
      context_, cache_,
      concat(context_.description().compiler, "\n", listed(values), "\n", bytesOf(module_)));
  const MessageLog log;
  Owned<VkShaderModule, &DeviceApi::vkDestroyShaderModule> module(context_);
  const VkShaderModuleCreateInfo source{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = bytesOf(module_).size(),
                                        .pCode = module_.data()};
  VkResult result = module.create(&DeviceApi::vkCreateShaderModule, &source);
  const VkComputePipelineCreateInfo request{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = module.get(),
                .pName = code_.entry.c_str(),
                .pSpecializationInfo = &constants},
      .layout = pipeline.layout.get()};
  if (result == VK_SUCCESS)
    result = pipeline.handle.create(&DeviceApi::vkCreateComputePipelines, cache.handle(), 1U, &request);
  context_.check(result, "compile ", describeKernel(image_), log.text());
  cache.save();
}

} // namespace reamp::runtime::vulkan
