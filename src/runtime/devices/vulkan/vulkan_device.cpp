#include "runtime/devices/vulkan/vulkan_device.h"

#include "runtime/devices/vulkan/instance.h"
#include "runtime/devices/vulkan/program.h"
#include "runtime/devices/vulkan/vulkan_stream.h"

namespace reamp::runtime::vulkan {
namespace {

class VulkanDevice final : public Device {
public:
  VulkanDevice(const InstanceApi& instance, const Description& description)
      : Device(description.info), instance_(instance), description_(description), life_(info().path) {}

  std::unique_ptr<Buffer> allocate(uint64_t size) override {
    return std::make_unique<VulkanBuffer>(started().deviceMemory, size);
  }

  std::unique_ptr<Buffer> allocateStaging(uint64_t size) override {
    return std::make_unique<VulkanBuffer>(started().stagingMemory, size);
  }

  std::unique_ptr<Stream> createStream() override { return vulkan::createStream(started(), pools_); }

  std::unique_ptr<Program> load(const reamp_kernel&, const image::KernelImage& image,
                                const image::Code& code) override {
    Shared& shared = started();
    return std::make_unique<KernelProgram>(shared.deviceMemory, shared.timeline, cache_, image, code);
  }

  std::string describeTileExcess(const image::KernelImage& image, const image::Code& code,
                                 const char* arguments) const override {
    return runtime::describeTileExcess(description_.limits, image, code, arguments);
  }

  Lease connect(bool) override {
    return life_.connect(*this, [this] { return std::make_unique<VulkanDevice>(instance_, description_); });
  }

private:
  Shared& started() {
    life_.check();
    std::lock_guard lock(mutex_);
    if (!shared_) {
      shared_ = std::make_unique<Shared>(instance_, description_, life_);
      life_.endAtExit([this] {
        shared_->timeline.finish();
        shared_->unpacker.finish();
      });
    }
    return *shared_;
  }

  InstanceApi instance_;
  Description description_;
  DriverLife life_;
  DiskCache cache_ = DiskCache::ofUser();
  StagingPools pools_{*this};
  std::mutex mutex_;
  std::unique_ptr<Shared> shared_;
};

std::vector<VkPhysicalDevice> physicalDevices(const InstanceApi& api) {
  const MessageLog log;
  uint32_t count = 0;
  VkResult result = api.vkEnumeratePhysicalDevices(api.instance, &count, nullptr);
  std::vector<VkPhysicalDevice> devices(result == VK_SUCCESS ? count : 0);
  if (!devices.empty())
    result = api.vkEnumeratePhysicalDevices(api.instance, &count, devices.data());
  if (result < VK_SUCCESS)
    fail(REAMP_UNSUPPORTED, "no driver found a device (", describe(result), ")", log.text());
  devices.resize(count);
  return devices;
}

} // namespace

Survey openDevices(const char* loader) {
  Survey survey;
  const std::optional<InstanceApi> api = createInstance(loader);
  if (!api)
    return survey;
  std::vector<Description> usable;
  for (VkPhysicalDevice device : physicalDevices(*api)) {
    try {
      usable.push_back(describeDevice(*api, device));
    } catch (const Error& error) {
      if (error.status() != REAMP_UNSUPPORTED)
        throw;
      survey.problems.emplace_back(error.what());
    }
  }
  survey.addDevices<VulkanDevice>("vulkan", *api, usable);
  return survey;
}

} // namespace reamp::runtime::vulkan
