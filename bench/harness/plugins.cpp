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

Contender loadContender(const std::filesystem::path& folder, const std::string& name) {
  const size_t at = std::min(name.find('@'), name.size());
  const std::filesystem::path file = std::filesystem::absolute(folder / (name.substr(0, at) + ".so"));
  if (!std::filesystem::exists(file))
    throw Unavailable("its compiler is not installed");

  // Never closed, since a peer's threads may outlive its kernels.
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr)
    throw std::runtime_error(dlerror());

  Contender contender{name, name.substr(std::min(at + 1, name.size())), "",
                      findFunction<decltype(benchKernels)>(library, "benchKernels")()};
  return described(std::move(contender), findFunction<decltype(benchDescribe)>(library, "benchDescribe"));
}

} // namespace bench
