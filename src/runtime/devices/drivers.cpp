#include "runtime/devices/drivers.h"

#include "os/os.h"
#include "runtime/devices/checked/checked_device.h"
#include "runtime/devices/cuda/cuda_device.h"
#include "runtime/devices/d3d11/adapters.h"
#include "runtime/devices/opencl/opencl_device.h"
#include "runtime/devices/simd/simd_device.h"
#include "runtime/devices/vulkan/vulkan_device.h"
#include "runtime/support/error.h"

#include <algorithm>

namespace reamp::runtime {
namespace {

Driver loaderDriver(const char* name, const char* loader, Survey (*openDevices)(const char*),
                    std::vector<std::string> (*libraries)()) {
  auto omissions = std::make_shared<std::vector<std::string>>();
  auto describeAll = [=] {
    std::vector<std::string> all = describeBrokenLibraries(libraries());
    all.insert(all.end(), omissions->begin(), omissions->end());
    return all;
  };

  Driver driver{name, "", true, nullptr};
  driver.open = [=] {
    Survey survey = openDevices(loader);
    *omissions = std::move(survey.problems);
    if (survey.devices.empty())
      fail(REAMP_UNSUPPORTED, !omissions->empty() ? omissions->front()
                              : libraries().empty() && !os::kIsWindows
                                  ? "no driver is installed"
                                  : "no installed driver found a device");
    return std::move(survey.devices);
  };
  driver.mayAddGpu = [=](std::span<const DeviceInfo* const> found) {
    return mayDriveAnotherGpu(libraries(), gpuVendors(), found);
  };
  driver.omissions = describeAll;
  return driver;
}

} // namespace

std::vector<Driver> builtInDrivers() {
  return {
      {"cuda", "", true, [] { return cuda::openDevices(os::kIsWindows ? "nvcuda.dll" : "libcuda.so.1"); }},
#ifdef _WIN32
      {"d3d11", "", true, d3d11::openDevices, [](auto) { return true; }},
#endif
      loaderDriver("opencl", os::kIsWindows ? "OpenCL.dll" : "libOpenCL.so.1", opencl::openDevices,
                   openClLibraries),
      loaderDriver("vulkan", os::kIsWindows ? "vulkan-1.dll" : "libvulkan.so.1", vulkan::openDevices,
                   vulkanLibraries),
      {"simd", "direct3d\\warp", false, openSimd},
      {"checked", "direct3d\\ref", false, openChecked},
  };
}

} // namespace reamp::runtime
