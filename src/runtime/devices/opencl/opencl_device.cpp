#include "runtime/devices/opencl/opencl_device.h"

#include "image/shader_abi.h"
#include "runtime/devices/opencl/opencl_stream.h"
#include "runtime/devices/opencl/program.h"
#include "runtime/devices/opencl/resources.h"

#include <charconv>

namespace reamp::runtime::opencl {
namespace {

constexpr uint32_t kOldestVersion = 1 << 16 | 2;

class OpenClDevice final : public Device {
public:
  OpenClDevice(const Api& api, const Description& description)
      : Device(description.info), context_(api, description) {}

  std::unique_ptr<Buffer> allocate(uint64_t size) override {
    return std::make_unique<DeviceBuffer>(context_, size);
  }

  std::unique_ptr<Buffer> allocateStaging(uint64_t size) override {
    return std::make_unique<MappedBuffer>(context_, size);
  }

  std::unique_ptr<Stream> createStream() override { return opencl::createStream(context_, pools_); }

  std::unique_ptr<Program> load(const reamp_kernel&, const image::KernelImage& image,
                                const image::Code& code) override {
    return std::make_unique<KernelProgram>(context_, image, code);
  }

  std::string describeTileExcess(const image::KernelImage& image, const image::Code& code,
                                 const char* arguments) const override {
    return runtime::describeTileExcess(context_.description().limits, image, code, arguments);
  }

  Lease connect(bool) override {
    return context_.life().connect(
        *this, [this] { return std::make_unique<OpenClDevice>(context_.api(), context_.description()); });
  }

private:
  Context context_;
  StagingPools pools_{*this};
};

class Inquiry {
public:
  Inquiry(const Api& api, cl_device_id device) : api_(api), device_(device) {}

  template <class Value>
  Value value(cl_device_info what) const {
    return queryValue<Value>(api_.clGetDeviceInfo, device_, what);
  }
  std::string text(cl_device_info what) const { return queryText(api_.clGetDeviceInfo, device_, what); }
  bool has(const char* extension) const {
    return extensions_.find(concat(" ", extension, " ")) != std::string::npos;
  }

private:
  const Api& api_;
  cl_device_id device_;
  std::string extensions_ = concat(" ", text(CL_DEVICE_EXTENSIONS), " ");
};

// From "OpenCL 1.2 anything".
uint32_t versionIn(const std::string& text) {
  const char* begin = text.data() + std::min(text.find_first_of("0123456789"), text.size());
  const char* end = text.data() + text.size();
  uint32_t major = 0;
  uint32_t minor = 0;
  if (const char* dot = std::from_chars(begin, end, major).ptr; dot != end)
    std::from_chars(dot + 1, end, minor);
  return major << 16 | minor;
}

std::string hardwareId(const Inquiry& device, uint32_t vendor) {
  std::string uuid;
  std::string address;
  if (device.has("cl_khr_device_uuid")) {
    auto bytes = device.value<std::array<char, CL_UUID_SIZE_KHR>>(CL_DEVICE_UUID_KHR);
    uuid.assign(bytes.begin(), bytes.end());
  }
  if (device.has("cl_khr_pci_bus_info")) {
    auto pci = device.value<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR);
    address = listed(std::array{pci.pci_domain, pci.pci_bus, pci.pci_device, pci.pci_function});
  } else if (device.has("cl_amd_device_attribute_query")) {
    auto pci = device.value<cl_device_topology_amd>(CL_DEVICE_TOPOLOGY_AMD).pcie;
    if (pci.type == CL_DEVICE_TOPOLOGY_TYPE_PCIE_AMD)
      address =
          listed(std::array<uint8_t, 4>{0, static_cast<uint8_t>(pci.bus), static_cast<uint8_t>(pci.device),
                                        static_cast<uint8_t>(pci.function)});
  }
  return hardwareIdOf(vendor, uuid, address);
}

ShaderLimits limitsOf(const Inquiry& device) {
  auto narrowed = [](size_t size) { return static_cast<uint32_t>(std::clamp<size_t>(size, 1, UINT32_MAX)); };
  // The answer has an element for each of the device's dimensions, which may be more than three.
  auto shape = device.value<std::array<size_t, 16>>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  ShaderLimits limits;
  limits.groupThreads = narrowed(device.value<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE));
  limits.groupShape = {narrowed(shape[0]), narrowed(shape[1]), narrowed(shape[2])};
  limits.groupMemory = device.value<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  // OpenCL states no such limit, but the hardware under it has one.
  limits.groups = {INT32_MAX, UINT16_MAX, UINT16_MAX};
  limits.bufferRange =
      std::min<uint64_t>(device.value<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE), image::kMaxShaderBufferBytes);
  if (device.has("cl_khr_fp64"))
    limits.features |= image::Doubles;
  if (device.text(CL_DEVICE_PROFILE) == "FULL_PROFILE" || device.has("cles_khr_int64"))
    limits.features |= image::LongIntegers;
  return lowered(limits);
}

// Empty if it can be used.
std::string objectionTo(const Inquiry& device) {
  if (versionIn(device.text(CL_DEVICE_VERSION)) < kOldestVersion)
    return concat("has '", device.text(CL_DEVICE_VERSION), "', but Reamp needs OpenCL 1.2");
  if (!device.value<cl_bool>(CL_DEVICE_AVAILABLE))
    return "is not available";
  if (!device.value<cl_bool>(CL_DEVICE_COMPILER_AVAILABLE))
    return "has no compiler";
  // The embedded profile may do without these.
  constexpr cl_device_fp_config kUsualFloats = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
  if ((device.value<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) & kUsualFloats) != kUsualFloats)
    return "has floats that do not round to nearest, or lack infinity and NaN";
  return device.value<cl_bool>(CL_DEVICE_ENDIAN_LITTLE) ? "" : "is big-endian";
}

Description describeDevice(const Api& api, cl_platform_id platform, cl_device_id id) {
  const Inquiry device(api, id);
  Description description;
  description.platform = platform;
  description.device = id;
  description.limits = limitsOf(device);
  description.largestAllocation = device.value<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  description.compiler = listed(std::array{queryText(api.clGetPlatformInfo, platform, CL_PLATFORM_VERSION),
                                           device.text(CL_DEVICE_NAME), device.text(CL_DEVICE_VERSION),
                                           device.text(CL_DRIVER_VERSION)});
  // After a barrier under a condition, PoCL 3.1 sends all threads down the first one's side of a branch.
  description.breaksConditionalBarriers =
      queryText(api.clGetPlatformInfo, platform, CL_PLATFORM_NAME) == "Portable Computing Language";

  DeviceInfo& info = description.info;
  const auto memory = device.value<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  info.description = device.text(CL_DEVICE_NAME) + " (OpenCL)";
  info.vendorId = device.value<cl_uint>(CL_DEVICE_VENDOR_ID);
  info.hardwareId = hardwareId(device, info.vendorId);
  info.version = versionIn(device.text(CL_DEVICE_VERSION));
  info.isEmulated = (device.value<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;
  info.isIntegrated = device.value<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
  info.hasDisplay =
      device.has("cl_nv_device_attribute_query") && device.value<cl_bool>(CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV);
  info.dedicatedMemory = info.isEmulated ? 0 : memory;
  info.poolLimit = memory / (info.isIntegrated ? 16 : 4);
  info.targets = {image::Target::OpenCl};
  info.batchesCommands = true;
  info.supportsDouble = info.supportsLimitedDouble = (description.limits.features & image::Doubles) != 0;
  return description;
}

/// Calls a clGet...IDs function. `none` is the result with which it reports an empty list.
template <class Item>
std::vector<Item> listOf(const auto& list, cl_int none, const std::string& who, Survey& survey) {
  cl_uint count = 0;
  cl_int result = list(0, nullptr, &count);
  std::vector<Item> items(result == CL_SUCCESS ? count : 0);
  if (!items.empty())
    result = list(count, items.data(), nullptr);
  if (result == CL_SUCCESS || result == none)
    return items;
  survey.problems.push_back(concat(who, " did not start (", describe(result), ")"));
  return {};
}

} // namespace

Survey openDevices(const char* loader) {
  const Api api(loader);
  Survey survey;
  std::vector<Description> usable;
  for (cl_platform_id platform :
       listOf<cl_platform_id>(api.clGetPlatformIDs, CL_PLATFORM_NOT_FOUND_KHR, "the loader", survey)) {
    auto listDevices = [&](auto... rest) {
      return api.clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU, rest...);
    };
    for (cl_device_id id :
         listOf<cl_device_id>(listDevices, CL_DEVICE_NOT_FOUND,
                              queryText(api.clGetPlatformInfo, platform, CL_PLATFORM_NAME), survey)) {
      const Inquiry device(api, id);
      if (std::string objection = objectionTo(device); !objection.empty())
        survey.problems.push_back(concat(device.text(CL_DEVICE_NAME), " ", objection));
      else
        usable.push_back(describeDevice(api, platform, id));
    }
  }
  survey.addDevices<OpenClDevice>("opencl", api, usable);
  return survey;
}

} // namespace reamp::runtime::opencl
