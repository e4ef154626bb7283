#include "runtime/devices/drivers.h"

#include "runtime/devices/checked/checked_device.h"
#include "runtime/devices/cuda/cuda_device.h"
#include "runtime/devices/simd/simd_device.h"

#include <algorithm>
#include <glob.h>

namespace reamp::runtime {

std::vector<Driver> builtInDrivers() {
  return {
      {"cuda", "", true, [] { return cuda::openDevices("libcuda.so.1"); }},
      {"simd", "direct3d\\warp", false, openSimd},
      {"checked", "direct3d\\ref", false, openChecked},
  };
}

bool hasGpuNode() {
  static constexpr const char* kPatterns[] = {"/dev/nvidia*", "/dev/dri/renderD*", "/dev/kfd", "/dev/dxg"};
  static const bool found = std::ranges::any_of(kPatterns, [](const char* pattern) {
    glob_t matches{};
    bool exists = glob(pattern, GLOB_NOSORT, nullptr, &matches) == 0;
    globfree(&matches);
    return exists;
  });
  return found;
}

} // namespace reamp::runtime
