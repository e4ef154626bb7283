// Drivers that refuse: the real OpenCL one with bad source, and a Vulkan loader that this file makes up.
#include "image/launch_abi.h"
#include "runtime/devices/opencl/opencl_device.h"
#include "runtime/devices/vulkan/api.h"
#include "runtime/devices/vulkan/float_controls.h"
#include "runtime/devices/vulkan/vulkan_device.h"
#include "runtime/support/error.h"
#include "scratch.h"

#include <gtest/gtest.h>

#include <cstring>
#include <map>

namespace reamp::runtime {
namespace {

struct MockGpu {
  const char* name;
  uint32_t apiVersion;
  uint32_t vendor;
  VkPhysicalDeviceType type;
};

MockGpu mockGpus[] = {
    {"New lavapipe", VK_MAKE_API_VERSION(0, 1, 4, 305), VK_VENDOR_ID_MESA, VK_PHYSICAL_DEVICE_TYPE_CPU},
    {"Old lavapipe", VK_API_VERSION_1_3, VK_VENDOR_ID_MESA, VK_PHYSICAL_DEVICE_TYPE_CPU},
    {"Old GPU", VK_API_VERSION_1_0, 0x1002, VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU},
    {"Small GPU", VK_API_VERSION_1_1, 0x8086, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU}};

PFN_vkDebugUtilsMessengerCallbackEXT listener = nullptr;

void getProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties* out) {
  const auto& gpu = *reinterpret_cast<MockGpu*>(device);
  *out = {gpu.apiVersion, 1, gpu.vendor, 0, gpu.type};
  std::snprintf(out->deviceName, sizeof out->deviceName, "%s", gpu.name);
  out->limits.maxComputeWorkGroupInvocations = 128;
  std::ranges::fill(out->limits.maxComputeWorkGroupSize, 128);
  std::ranges::fill(out->limits.maxComputeWorkGroupCount, 65535);
  out->limits.maxStorageBufferRange = 1 << 27;
  out->limits.maxPerStageResources = 128;
  out->limits.maxMemoryAllocationCount = 4096;
  out->limits.maxPerStageDescriptorStorageBuffers = out->limits.maxDescriptorSetStorageBuffers = 4;
}

VkResult listGpus(VkInstance, uint32_t* count, VkPhysicalDevice* devices) {
  *count = std::size(mockGpus);
  for (uint32_t i = 0; devices && i < *count; ++i)
    devices[i] = reinterpret_cast<VkPhysicalDevice>(&mockGpus[i]);
  return VK_SUCCESS;
}

void listQueues(VkPhysicalDevice, uint32_t* count, VkQueueFamilyProperties* families) {
  *count = 1;
  if (families)
    families->queueFlags = VK_QUEUE_COMPUTE_BIT;
}

VkResult listen(VkInstance, const VkDebugUtilsMessengerCreateInfoEXT* request) {
  listener = request->pfnUserCallback;
  return VK_SUCCESS;
}

VkResult compile(VkDevice, VkPipelineCache, uint32_t, const VkComputePipelineCreateInfo* request) {
  if (std::strcmp(request->stage.pName, "main") == 0)
    return VK_SUCCESS;
  const VkDebugUtilsMessengerCallbackDataEXT message{.pMessage = "out of registers"};
  listener(VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT, VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT,
           &message, nullptr);
  return VK_ERROR_UNKNOWN;
}

template <VkResult Result>
VkResult answer() {
  return Result;
}

PFN_vkVoidFunction findMock(void*, const char* name) {
  auto any = [](auto* function) { return reinterpret_cast<PFN_vkVoidFunction>(function); };
  const std::map<std::string, PFN_vkVoidFunction> functions = {
      {"vkGetDeviceProcAddr", any(findMock)},
      {"vkEnumeratePhysicalDevices", any(listGpus)},
      {"vkGetPhysicalDeviceProperties", any(getProperties)},
      {"vkGetPhysicalDeviceQueueFamilyProperties", any(listQueues)},
      {"vkCreateDebugUtilsMessengerEXT", any(listen)},
      {"vkCreateComputePipelines", any(compile)},
      {"vkQueueSubmit", any(answer<VK_ERROR_DEVICE_LOST>)}};
  return functions.contains(name) ? functions.at(name) : any(answer<VK_SUCCESS>);
}

// Devices last as long as the process.
Survey& kept(Survey survey) {
  return *new Survey(std::move(survey));
}

Survey& openMock() {
  const ScopedVariable cache("REAMP_CACHE_DIR", "off"), validation("REAMP_VULKAN_VALIDATION", nullptr);
  return kept(vulkan::openDevices(""));
}

image::KernelImage imageOf(const char* entry, const char* program) {
  image::KernelImage image;
  image.file = "blur.cpp";
  image.line = 41;
  image.codes.resize(1);
  image.codes[0].entry = entry;
  image.codes[0].program = program;
  image.codes[0].inlineWords = {0};
  return image;
}

void expectError(reamp_status status, const std::vector<std::string>& parts,
                 const std::function<void()>& action) {
  try {
    action();
    ADD_FAILURE() << "there was no error";
  } catch (const Error& error) {
    EXPECT_EQ(error.status(), status) << error.what();
    for (const std::string& part : parts)
      EXPECT_PRED_FORMAT2(testing::IsSubstring, part, error.what());
  }
}

void launchOnce(Device& device, Stream& stream, const image::KernelImage& image) {
  std::unique_ptr<Program> program = device.load({}, image, image.codes[0]);
  image::LaunchHeader header = {{1, 1, 1}, {}, {}, 0, 0};
  stream.launch({image, *program, reinterpret_cast<char*>(&header), {}});
}

TEST(OpenCl, ACompileErrorCarriesTheLineAndTheLog) {
  Survey& survey = kept(opencl::openDevices("libOpenCL.so.1"));
  ASSERT_FALSE(survey.devices.empty());
  const image::KernelImage image = imageOf("run", "kernel void run(int words) { words = misspelt; }");
  expectError(REAMP_FAILED, {"opencl:0 could not compile the kernel at blur.cpp:41: ", "misspelt"},
              [&] { survey.devices[0]->load({}, image, image.codes[0]); });
}

TEST(Loaders, ThatAreMissingOrTooOldSaySo) {
  for (auto open : {opencl::openDevices, vulkan::openDevices}) {
    expectError(REAMP_UNSUPPORTED, {"loader could not be loaded", "libnone.so"}, [&] { open("libnone.so"); });
    expectError(REAMP_UNSUPPORTED, {"libc.so.6 has no ", "or later"}, [&] { open("libc.so.6"); });
  }
}

TEST(Vulkan, ListsRealGpusFirstAndSaysWhatItLeavesOut) {
  const Survey& survey = openMock();
  ASSERT_EQ(survey.devices.size(), 2U);
  const DeviceInfo& gpu = survey.devices[0]->info();
  EXPECT_EQ(concat(gpu.path, " ", gpu.description), "vulkan:0 Small GPU (Vulkan)");
  EXPECT_TRUE(gpu.isIntegrated && !gpu.isEmulated && !gpu.supportsLimitedDouble);
  EXPECT_TRUE(survey.devices[1]->info().isEmulated);
  EXPECT_EQ(listed(survey.problems),
            "Old lavapipe is older than Mesa 25, and would end a kernel's loops after 65,535 iterations, "
            "Old GPU has Vulkan 1.0, but Reamp needs 1.1");
}

TEST(Vulkan, ACompileErrorCarriesTheLineAndTheLog) {
  Device& device = *openMock().devices.at(0);
  expectError(REAMP_FAILED, {"vulkan:0 could not compile the kernel at blur.cpp:41: out of registers"},
              [&] { launchOnce(device, *device.createStream(), imageOf("refused", "code")); });
}

TEST(Vulkan, AMissingFeatureIsNamed) {
  Device& device = *openMock().devices.at(0);
  image::KernelImage image = imageOf("main", "code");
  image.codes[0].features = image::LongIntegers;
  expectError(REAMP_UNSUPPORTED, {"blur.cpp:41 uses 64-bit integers"},
              [&] { device.load({}, image, image.codes[0]); });
}

TEST(Vulkan, ALostDeviceStaysLostAndHasASuccessor) {
  Device& device = *openMock().devices.at(0);
  EXPECT_EQ(device.connect(false).device, &device);
  const std::unique_ptr<Stream> stream = device.createStream();
  for (int attempt = 0; attempt < 2; ++attempt)
    expectError(REAMP_DEVICE_REMOVED, {"VK_ERROR_DEVICE_LOST"},
                [&] { launchOnce(device, *stream, imageOf("main", "code")); });
  Device& successor = *device.connect(false).device;
  EXPECT_NE(&successor, &device);
  EXPECT_EQ(device.connect(false).device, &successor);
  EXPECT_NO_THROW(successor.createStream()->finish());
}

TEST(Vulkan, FloatControlsAreRequestedOnlyWhereTheDeviceHasThem) {
  using Words = std::vector<uint32_t>;
  // A header, OpCapability Shader, OpMemoryModel, and OpEntryPoint of function 9.
  const Words plain = {0x07230203, 0x10300, 0, 10, 0, 0x20011, 1, 0x3000e, 0, 1, 0x4000f, 5, 9, 'm'};
  VkPhysicalDeviceFloatControlsProperties device{};
  device.denormBehaviorIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
  device.shaderDenormPreserveFloat32 = VK_TRUE;
  Words module = plain;
  vulkan::requestFloatControls(module, device, true);
  EXPECT_EQ(module, plain);

  vulkan::requestFloatControls(module, device, false);
  ASSERT_EQ(module.size(), plain.size() + 13);
  EXPECT_EQ(Words(&module[7], &module[10]), (Words{0x20011, 4464, 0x7000a}));
  EXPECT_STREQ(reinterpret_cast<const char*>(&module[10]), "SPV_KHR_float_controls");
  EXPECT_EQ(Words(module.end() - 4, module.end()), (Words{0x40010, 9, 4459, 32}));
}

} // namespace
} // namespace reamp::runtime

extern "C" [[gnu::visibility("default")]] PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance,
                                                                                   const char* name) {
  return reamp::runtime::findMock(nullptr, name);
}
