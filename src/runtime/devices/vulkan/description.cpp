#include "runtime/devices/vulkan/description.h"

#include "runtime/device/installed_drivers.h"
#include "runtime/support/error.h"

namespace reamp::runtime::vulkan {
namespace {

// Older ones silently leave a shader's loops after 65,535 iterations. Lavapipe's driverVersion is always 1,
// but Mesa 25 brought Vulkan 1.4.
constexpr uint32_t kOldestLavapipe = VK_MAKE_API_VERSION(0, 1, 4, 0);

class Extensions {
public:
  Extensions(const InstanceApi& api, VkPhysicalDevice device) {
    uint32_t count = 0;
    api.vkEnumerateDeviceExtensionProperties(device, nullptr, &count, nullptr);
    all_.resize(count);
    api.vkEnumerateDeviceExtensionProperties(device, nullptr, &count, all_.data());
  }

  bool has(std::string_view name) const {
    return std::ranges::any_of(all_,
                               [&](const VkExtensionProperties& one) { return name == one.extensionName; });
  }

private:
  std::vector<VkExtensionProperties> all_;
};

void checkAge(const VkPhysicalDeviceProperties& properties) {
  if (properties.apiVersion < VK_API_VERSION_1_1)
    fail(REAMP_UNSUPPORTED, properties.deviceName, " has Vulkan 1.0, but Reamp needs 1.1");
  if (properties.vendorID == VK_VENDOR_ID_MESA && properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU &&
      properties.apiVersion < kOldestLavapipe)
    fail(REAMP_UNSUPPORTED, properties.deviceName,
         " is older than Mesa 25, and would end a kernel's loops after 65,535 iterations");
}

std::vector<VkQueueFamilyProperties> queueFamiliesOf(const InstanceApi& api, VkPhysicalDevice device) {
  uint32_t count = 0;
  api.vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  api.vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
  return families;
}

// One without graphics leaves the desktop running during a long kernel.
uint32_t chooseQueueFamily(const std::vector<VkQueueFamilyProperties>& families, const char* name) {
  constexpr VkQueueFlags kBoth = VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT;
  for (VkQueueFlags wanted : {VkQueueFlags{VK_QUEUE_COMPUTE_BIT}, kBoth})
    for (uint32_t i = 0; i < families.size(); ++i)
      if ((families[i].queueFlags & kBoth) == wanted)
        return i;
  fail(REAMP_UNSUPPORTED, name, " has no compute queue");
}

ShaderLimits limitsOf(const VkPhysicalDeviceLimits& given, const VkPhysicalDeviceFeatures& features) {
  ShaderLimits limits;
  limits.groupThreads = given.maxComputeWorkGroupInvocations;
  limits.groupShape = std::to_array(given.maxComputeWorkGroupSize);
  limits.groupMemory = given.maxComputeSharedMemorySize;
  limits.groups = std::to_array(given.maxComputeWorkGroupCount);
  limits.bufferRange = given.maxStorageBufferRange;
  limits.features = features.shaderFloat64 ? image::Doubles : 0U;
  limits = lowered(limits);
  limits.bufferRange -= limits.bufferRange % sizeof(uint32_t);
  return limits;
}

uint64_t largestLocalHeap(const VkPhysicalDeviceMemoryProperties& memory) {
  uint64_t largest = 0;
  for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount))
    if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
      largest = std::max(largest, heap.size);
  return largest;
}

std::string bytesOf(std::span<const uint8_t> uuid) {
  return {uuid.begin(), uuid.end()};
}

} // namespace

Description describeDevice(const InstanceApi& api, VkPhysicalDevice device) {
  VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  const VkPhysicalDeviceProperties& properties = all.properties;
  api.vkGetPhysicalDeviceProperties(device, &all.properties);
  checkAge(properties);

  const Extensions extensions(api, device);
  Description description;
  // A device that offers the second demands it.
  for (const char* name : {VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME, "VK_KHR_portability_subset"})
    if (extensions.has(name))
      description.extensions.push_back(name);
  VkPhysicalDeviceIDProperties ids{};
  VkPhysicalDeviceMaintenance3Properties sizes{};
  VkPhysicalDevicePCIBusInfoPropertiesEXT pci{};
  auto ask = [&all](auto& part, VkStructureType type) {
    part.sType = type;
    part.pNext = std::exchange(all.pNext, &part);
  };
  ask(ids, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES);
  ask(sizes, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES);
  if (extensions.has(VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME))
    ask(description.floatControls, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES);
  std::string pciAddress;
  const bool hasPci = extensions.has(VK_EXT_PCI_BUS_INFO_EXTENSION_NAME);
  if (hasPci)
    ask(pci, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT);
  api.vkGetPhysicalDeviceProperties2(device, &all);
  description.floatControls.pNext = nullptr;
  // NVIDIA rounds to nearest unasked. When asked, it keeps denormals in sums and products but not in
  // comparisons and fma, and that mixture breaks code which is right with either.
  if (properties.vendorID == kNvidia && !description.floatControls.shaderDenormPreserveFloat32)
    description.floatControls.shaderRoundingModeRTEFloat32 = VK_FALSE;
  if (hasPci)
    pciAddress = listed(std::array{pci.pciDomain, pci.pciBus, pci.pciDevice, pci.pciFunction});

  VkPhysicalDeviceFeatures features{};
  api.vkGetPhysicalDeviceFeatures(device, &features);
  api.vkGetPhysicalDeviceMemoryProperties(device, &description.memory);
  description.device = device;
  description.limits = limitsOf(properties.limits, features);
  description.mostStorageBuffers =
      std::min({properties.limits.maxPerStageDescriptorStorageBuffers,
                properties.limits.maxDescriptorSetStorageBuffers,
                properties.limits.maxPerStageResources - 1}); // The argument block may be one more.
  description.mostAllocations = properties.limits.maxMemoryAllocationCount;
  description.largestAllocation = sizes.maxMemoryAllocationSize;
  const std::vector<VkQueueFamilyProperties> families = queueFamiliesOf(api, device);
  description.queueFamily = chooseQueueFamily(families, properties.deviceName);
  description.timestampBits = families[description.queueFamily].timestampValidBits;
  description.nanosecondsPerTick = properties.limits.timestampPeriod;
  description.features.shaderFloat64 = (description.limits.features & image::Doubles) != 0;
  description.features.shaderStorageBufferArrayDynamicIndexing =
      features.shaderStorageBufferArrayDynamicIndexing;
  description.compiler = concat(properties.deviceName, ", ", properties.driverVersion, ", ",
                                bytesOf(ids.driverUUID), bytesOf(properties.pipelineCacheUUID));

  DeviceInfo& info = description.info;
  const uint64_t memory = largestLocalHeap(description.memory);
  info.description = concat(properties.deviceName, " (Vulkan)");
  info.vendorId = properties.vendorID;
  info.hardwareId = hardwareIdOf(info.vendorId, bytesOf(ids.deviceUUID), pciAddress);
  info.version =
      VK_API_VERSION_MAJOR(properties.apiVersion) << 16 | VK_API_VERSION_MINOR(properties.apiVersion);
  info.isEmulated = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  info.isIntegrated = info.isEmulated || properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
  info.dedicatedMemory = info.isEmulated ? 0 : memory;
  info.poolLimit = memory / (info.isIntegrated ? 16 : 4);
  info.targets = {image::Target::SpirV};
  info.batchesCommands = true;
  info.supportsDouble = info.supportsLimitedDouble = description.features.shaderFloat64;
  return description;
}

} // namespace reamp::runtime::vulkan
