#include "msvc/paths.h"
#include "msvc/win32/handles.h"

#include <reamp_msvc/win32/modules.h>
#include <reamp_msvc/win32/system.h>
#include <reamp_msvc/win32/time.h>

#include <dlfcn.h>
#include <strings.h>

#include <filesystem>

namespace reamp::msvc {
namespace {

/// Its address is the handle of kernel32.dll, which programs ask for the functions that old systems lacked.
char kernelModule = 0;

void* findInKernelModule(std::string_view name) {
  return name == "GetLogicalProcessorInformation" ? reinterpret_cast<void*>(GetLogicalProcessorInformation)
         : name == "GetNativeSystemInfo"          ? reinterpret_cast<void*>(GetSystemInfo)
         : name == "GetTickCount64"               ? reinterpret_cast<void*>(GetTickCount64)
                                                  : nullptr;
}

template <class Char>
HMODULE openModule(const Char* name, int mode) {
  if (name == nullptr)
    return dlopen(nullptr, RTLD_NOW);
  const std::filesystem::path given = nativePath(name);
  if (strcasecmp(given.stem().c_str(), "kernel32") == 0)
    return &kernelModule;
  const std::filesystem::path file =
      given.extension() == ".so" ? given : given.parent_path() / ("lib" + given.stem().string() + ".so");
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  for (const std::filesystem::path& place : {folder / file, file})
    if (void* module = dlopen(place.c_str(), RTLD_NOW | mode))
      return module;
  failWith(ERROR_MOD_NOT_FOUND);
  return nullptr;
}

/// Unlike LoadLibrary, it does not count as a use.
HMODULE findModule(const auto* name) {
  HMODULE module = openModule(name, RTLD_NOLOAD);
  if (module != nullptr)
    FreeLibrary(module);
  return module;
}

} // namespace

extern "C" {

HMODULE LoadLibraryA(const char* name) {
  return openModule(name, 0);
}

HMODULE LoadLibraryW(const wchar_t* name) {
  return openModule(name, 0);
}

HMODULE GetModuleHandleA(const char* name) {
  return findModule(name);
}

HMODULE GetModuleHandleW(const wchar_t* name) {
  return findModule(name);
}

FARPROC GetProcAddress(HMODULE module, const char* name) {
  void* address = module == &kernelModule ? findInKernelModule(name)
                  : module == nullptr     ? nullptr
                                          : dlsym(module, name);
  if (address == nullptr)
    failWith(ERROR_PROC_NOT_FOUND);
  return reinterpret_cast<FARPROC>(address);
}

BOOL FreeLibrary(HMODULE module) {
  return module == &kernelModule || (module != nullptr && dlclose(module) == 0)
             ? TRUE
             : failWith(ERROR_MOD_NOT_FOUND);
}
}

} // namespace reamp::msvc
