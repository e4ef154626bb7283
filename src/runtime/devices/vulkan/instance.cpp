#include "runtime/devices/vulkan/instance.h"

#include "os/os.h"
#include "runtime/support/environment.h"
#include "runtime/support/shared_library.h"

#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace reamp::runtime::vulkan {
namespace {

constexpr const char* kValidationVariable = "REAMP_VULKAN_VALIDATION";
constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";
constexpr const char* kAddedDriversVariable = "VK_ADD_DRIVER_FILES";

thread_local std::string* openLog = nullptr;

VKAPI_ATTR VkBool32 VKAPI_CALL logMessage(VkDebugUtilsMessageSeverityFlagBitsEXT,
                                          VkDebugUtilsMessageTypeFlagsEXT,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data, void*) noexcept {
  if (openLog && data->pMessage)
    *openLog += concat(openLog->empty() ? ": " : "; ", data->pMessage);
  return VK_FALSE;
}

// An exception could be swallowed by a destructor, and a debugger stops here at the call that was wrong.
VKAPI_ATTR VkBool32 VKAPI_CALL abortOnFinding(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                              VkDebugUtilsMessageTypeFlagsEXT type,
                                              const VkDebugUtilsMessengerCallbackDataEXT* data,
                                              void*) noexcept {
  if (type == VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT)
    return logMessage(severity, type, data, nullptr);
  std::fprintf(stderr, "reamp: Vulkan validation: %s\n", data->pMessage);
  std::abort();
}

/// Shows the loader the software driver that scripts/setup puts beside the library, unless the user has
/// chosen drivers. The loader of Debian 12 takes one only from the environment.
class BundledDriver {
public:
  BundledDriver() {
    const std::filesystem::path library = os::ownFile();
    const std::filesystem::path manifest = library.parent_path() / "lavapipe/icd.json";
    std::error_code error;
    if (!environmentText(kAddedDriversVariable) && library.filename().string().starts_with("libreamp.so") &&
        std::filesystem::exists(manifest, error))
      isShown_ = os::setEnvironmentValue(kAddedDriversVariable, manifest.string());
  }
  BundledDriver(const BundledDriver&) = delete;
  BundledDriver& operator=(const BundledDriver&) = delete;
  ~BundledDriver() {
    if (isShown_)
      os::setEnvironmentValue(kAddedDriversVariable, "");
  }

private:
  bool isShown_ = false;
};

} // namespace

MessageLog::MessageLog() {
  openLog = &text_;
}

MessageLog::~MessageLog() {
  openLog = nullptr;
}

std::optional<InstanceApi> createInstance(const char* loader) {
  constexpr const char* kRequirement = "the loader must support Vulkan 1.1 or later";
  const bool validates = environmentFlag(kValidationVariable);
  PFN_vkGetInstanceProcAddr find = nullptr;
  SharedLibrary(loader, "the Vulkan loader", kRequirement).find(find, "vkGetInstanceProcAddr");
  auto create = reinterpret_cast<PFN_vkCreateInstance>(find(nullptr, "vkCreateInstance"));
  if (!create || !find(nullptr, "vkEnumerateInstanceVersion"))
    fail(REAMP_UNSUPPORTED, loader, " is too old; ", kRequirement);

  const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT validation{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronization};
  VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .pNext = validates ? &validation : nullptr,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = validates ? abortOnFinding : logMessage};
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Reamp", .apiVersion = VK_API_VERSION_1_1};
  const char* const extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                    VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
  const VkInstanceCreateInfo request{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pNext = &messenger,
                                     .pApplicationInfo = &application,
                                     .enabledLayerCount = validates ? 1U : 0U,
                                     .ppEnabledLayerNames = &kValidationLayer,
                                     .enabledExtensionCount = validates ? 2U : 1U,
                                     .ppEnabledExtensionNames = extensions};

  const BundledDriver bundled;
  const MessageLog log;
  VkInstance instance = nullptr;
  VkResult result = create(&request, nullptr, &instance);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
    return std::nullopt;
  if (result == VK_ERROR_LAYER_NOT_PRESENT && validates)
    fail(REAMP_UNSUPPORTED, kValidationVariable, " is 1, but ", kValidationLayer, " is not installed");
  if (result != VK_SUCCESS)
    fail(REAMP_UNSUPPORTED, "the Vulkan loader did not start (", describe(result), ")", log.text());

  messenger.pNext = nullptr;
  VkDebugUtilsMessengerEXT lasting = nullptr;
  if (PFN_vkVoidFunction listen = find(instance, "vkCreateDebugUtilsMessengerEXT"))
    reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(listen)(instance, &messenger, nullptr, &lasting);
  return InstanceApi(find, instance);
}

} // namespace reamp::runtime::vulkan
