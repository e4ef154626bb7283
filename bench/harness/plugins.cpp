#include "plugins.h"

#include <dlfcn.h>

namespace bench {
namespace {

template <class Function>
Function* findFunction(void* library, const char* name) {
  void* address = dlsym(library, name);
  if (address == nullptr)
    throw std::runtime_error(dlerror());
  return reinterpret_cast<Function*>(address);
}

} // namespace

LoadedKernel loadKernel(const std::filesystem::path& folder, const Contender& contender) {
  const std::filesystem::path file = std::filesystem::absolute(folder / (contender.peer + ".so"));
  if (!std::filesystem::exists(file))
    throw Unavailable("the compiler of the " + contender.peer + " peer is not installed");

  // Never closed, since a peer's threads may outlive its kernels.
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr)
    throw std::runtime_error(dlerror());

  const Kernels& kernels = *findFunction<decltype(benchKernels)>(library, "benchKernels")();
  if (!kernels.contains(contender.kernel))
    throw std::runtime_error(contender.peer + " has no kernel '" + contender.kernel + "'");

  LoadedKernel loaded{.description = {}, .prepare = kernels.at(contender.kernel)};
  const auto describe = findFunction<decltype(benchDescribe)>(library, "benchDescribe");
  try {
    describe(contender.device, loaded.description);
  } catch (const std::exception& reason) {
    throw Unavailable(reason.what());
  }
  return loaded;
}

} // namespace bench
