#include "runtime/devices/vulkan/api.h"

#include "runtime/support/error.h"

namespace reamp::runtime::vulkan {
namespace {

template <class Function>
void assign(Function& function, PFN_vkVoidFunction found, const char* name) {
  if (!found)
    fail(REAMP_UNSUPPORTED, "the driver has no ", name, "; it must support Vulkan 1.1 or later");
  function = reinterpret_cast<Function>(found);
}

} // namespace

InstanceApi::InstanceApi(PFN_vkGetInstanceProcAddr find, VkInstance instance) : instance(instance) {
#define REAMP_VULKAN_FIND(name) assign(name, find(instance, #name), #name);
  REAMP_VULKAN_INSTANCE_FUNCTIONS(REAMP_VULKAN_FIND)
#undef REAMP_VULKAN_FIND
}

DeviceApi::DeviceApi(PFN_vkGetDeviceProcAddr find, VkDevice device) {
#define REAMP_VULKAN_FIND(name) assign(name, find(device, #name), #name);
  REAMP_VULKAN_DEVICE_FUNCTIONS(REAMP_VULKAN_FIND)
#undef REAMP_VULKAN_FIND
}

std::string describe(VkResult result) {
#define REAMP_NAMED(result)                                                                                  \
  {                                                                                                          \
    result, #result                                                                                          \
  }
  static constexpr std::pair<VkResult, const char*> kNames[] = {REAMP_NAMED(VK_ERROR_OUT_OF_HOST_MEMORY),
                                                                REAMP_NAMED(VK_ERROR_OUT_OF_DEVICE_MEMORY),
                                                                REAMP_NAMED(VK_ERROR_INITIALIZATION_FAILED),
                                                                REAMP_NAMED(VK_ERROR_DEVICE_LOST),
                                                                REAMP_NAMED(VK_ERROR_MEMORY_MAP_FAILED),
                                                                REAMP_NAMED(VK_ERROR_LAYER_NOT_PRESENT),
                                                                REAMP_NAMED(VK_ERROR_EXTENSION_NOT_PRESENT),
                                                                REAMP_NAMED(VK_ERROR_FEATURE_NOT_PRESENT),
                                                                REAMP_NAMED(VK_ERROR_INCOMPATIBLE_DRIVER),
                                                                REAMP_NAMED(VK_ERROR_TOO_MANY_OBJECTS),
                                                                REAMP_NAMED(VK_ERROR_UNKNOWN),
                                                                REAMP_NAMED(VK_ERROR_INVALID_SHADER_NV)};
#undef REAMP_NAMED
  for (auto [known, name] : kNames)
    if (known == result)
      return name;
  return concat("Vulkan error ", static_cast<int>(result));
}

} // namespace reamp::runtime::vulkan
