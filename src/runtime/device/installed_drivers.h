// What can be learnt about OpenCL and Vulkan drivers without starting them. A loader starts every driver that
// is installed, and the software ones bring all of LLVM.
#pragma once

#include "runtime/device/device.h"

#include <filesystem>

namespace reamp::runtime {

/// The libraries that the loader's manifests name.
std::vector<std::string> openClLibraries();
std::vector<std::string> vulkanLibraries();

/// The PCI vendor of each GPU that has a device node under `root`, or 0 where it is unknown. All of NVIDIA's
/// count as one, since each of its drivers serves them all.
std::vector<uint32_t> gpuVendors(const std::filesystem::path& root = "/");

/// Whether one of the libraries could drive a GPU of the machine that is not among those found.
bool mayDriveAnotherGpu(std::span<const std::string> libraries, std::vector<uint32_t> vendors,
                        std::span<const DeviceInfo* const> found);

/// A sentence for each library that cannot be loaded. The loaders pass over those in silence.
std::vector<std::string> describeBrokenLibraries(std::span<const std::string> libraries);

/// What opening a loader's devices gave.
struct Survey {
  DeviceList devices;
  std::vector<std::string> problems; ///< One for each device that was left out.

  /// Numbers the devices, real GPUs first.
  template <class Concrete>
  void addDevices(const std::string& driver, const auto& api, auto& descriptions) {
    for (bool isEmulated : {false, true}) {
      for (auto& description : descriptions) {
        if (description.info.isEmulated != isEmulated)
          continue;
        description.info.path = driver + ":" + std::to_string(devices.size());
        devices.push_back(std::make_unique<Concrete>(api, description));
      }
    }
  }
};

/// DeviceInfo::hardwareId from what a driver tells. Either part may be empty.
std::string hardwareIdOf(uint32_t vendor, const std::string& uuid, const std::string& pciAddress);

} // namespace reamp::runtime
