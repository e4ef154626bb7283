#include "runtime/devices/cuda/driver_api.h"

#include "runtime/support/shared_library.h"

namespace reamp::runtime::cuda {

DriverApi::DriverApi(const char* library) {
  SharedLibrary driver(library, "NVIDIA's driver", "the driver must support CUDA 10 or later");
#define REAMP_CUDA_FIND(name, symbol, ...) driver.find(name, #symbol);
  REAMP_CUDA_FUNCTIONS(REAMP_CUDA_FIND)
#undef REAMP_CUDA_FIND
  if (os::kIsWindows)
    driver.find(deviceGetLuid, "cuDeviceGetLuid");
}

std::string DriverApi::describe(Result result) const {
  const char* name = nullptr;
  const char* text = nullptr;
  if (getErrorName(result, &name) != Result::Success || getErrorString(result, &text) != Result::Success)
    return concat("CUDA error ", static_cast<int>(result));
  return concat(name, ": ", text);
}

} // namespace reamp::runtime::cuda
