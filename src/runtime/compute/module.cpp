#include "runtime/compute/module.h"

#include "image/module_file.h"
#include "os/os.h"
#include "runtime/support/error.h"

#include <cstring>
#include <map>

namespace reamp::runtime::compute {
namespace {

constexpr size_t kLargestModule = size_t{1} << 30;

} // namespace

Module::Module(std::string_view library, const std::string& origin) {
  const os::Library loaded = os::openLibraryInMemory(library);
  if (!loaded.handle)
    fail(REAMP_FAILED, "cannot load ", origin, ": ", loaded.problem,
         "; was it compiled for another processor or system?");
  const auto* const* kernel =
      static_cast<const reamp_kernel* const*>(loaded.find(image::kModuleKernelsSymbol));
  if (!kernel)
    fail(REAMP_INVALID_ARGUMENT, "cannot load ", origin, ": it has no kernels");
  for (; *kernel; ++kernel)
    kernels_.push_back(&Kernel::of(**kernel));
}

Module& Module::load(std::string_view bytes, const std::string& origin) {
  static auto* loaded = new std::map<std::string, Module*, std::less<>>;
  static ForkSafeMutex& mutex = ForkSafeMutex::create();
  try {
    const std::string_view library = image::unwrapModule(bytes);
    std::lock_guard lock(mutex);
    const auto known = loaded->find(library);
    return *(known != loaded->end() ? known : loaded->emplace(library, new Module(library, origin)).first)
                ->second;
  } catch (const image::InvalidImage& error) {
    fail(REAMP_INVALID_ARGUMENT, "cannot load ", origin, ": ", error.what());
  }
}

Module& Module::loadFile(const std::string& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(os::openForReading(path), std::fclose);
  std::string bytes;
  for (char block[BUFSIZ];
       file && !std::feof(file.get()) && !std::ferror(file.get()) && bytes.size() < kLargestModule;)
    bytes.append(block, std::fread(block, 1, sizeof block, file.get()));
  if (!file || std::ferror(file.get()))
    fail(REAMP_INVALID_ARGUMENT, "cannot read '", path, "': ", std::strerror(errno));
  return load(bytes, concat("'", path, "'"));
}

Kernel& Module::kernel(const char* name) const {
  std::vector<std::string_view> names;
  for (Kernel* kernel : kernels_) {
    if (name ? kernel->image().name == name : kernels_.size() == 1)
      return *kernel;
    names.push_back(kernel->image().name);
  }
  fail(REAMP_INVALID_ARGUMENT,
       name ? concat("the module has no kernel '", name, "'") : "the kernel needs a name", "; there are ",
       listed(names));
}

} // namespace reamp::runtime::compute
