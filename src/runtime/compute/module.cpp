#include "runtime/compute/module.h"

#include "image/module_file.h"
#include "runtime/support/error.h"

#include <cstring>
#include <dlfcn.h>
#include <map>
#include <sys/mman.h>
#include <unistd.h>

namespace reamp::runtime::compute {
namespace {

constexpr size_t kLargestModule = size_t{1} << 30;

// The file stays open, since the loader knows a library by its path.
void* openLibrary(std::string_view bytes, const std::string& origin) {
  const int file = memfd_create("reamp-module", MFD_CLOEXEC);
  for (ssize_t written = 0;
       file >= 0 && !bytes.empty() && (written = write(file, bytes.data(), bytes.size())) > 0;)
    bytes.remove_prefix(written);
  void* library = bytes.empty()
                      ? dlopen(concat("/proc/", getpid(), "/fd/", file).c_str(), RTLD_NOW | RTLD_LOCAL)
                      : nullptr;
  if (library)
    return library;
  const std::string reason =
      bytes.empty() ? concat(dlerror(), "; was it compiled for another processor?") : std::strerror(errno);
  close(file);
  fail(REAMP_FAILED, "cannot load ", origin, ": ", reason);
}

} // namespace

Module::Module(std::string_view library, const std::string& origin) {
  const auto* const* kernel = static_cast<const reamp_kernel* const*>(
      dlsym(openLibrary(library, origin), image::kModuleKernelsSymbol));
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
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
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
