#include "runtime/devices/cuda/driver_api.h"

#include "runtime/support/error.h"

#include <dlfcn.h>

namespace reamp::runtime::cuda {

DriverApi::DriverApi(const char* library) {
  void* handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  if (!handle)
    fail(REAMP_UNSUPPORTED, "NVIDIA's driver could not be loaded: ", dlerror());
  auto find = [&]<class Function>(Function*& function, const char* symbol) {
    function = reinterpret_cast<Function*>(dlsym(handle, symbol));
    if (!function)
      fail(REAMP_UNSUPPORTED, library, " has no ", symbol, "; the driver must support CUDA 10 or later");
  };
#define REAMP_CUDA_FIND(name, symbol, ...) find(name, #symbol);
  REAMP_CUDA_FUNCTIONS(REAMP_CUDA_FIND)
#undef REAMP_CUDA_FIND
}

std::string DriverApi::describe(Result result) const {
  const char* name = nullptr;
  const char* text = nullptr;
  if (getErrorName(result, &name) != Result::Success || getErrorString(result, &text) != Result::Success)
    return concat("CUDA error ", static_cast<int>(result));
  return concat(name, ": ", text);
}

} // namespace reamp::runtime::cuda
