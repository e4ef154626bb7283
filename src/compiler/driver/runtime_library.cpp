#include "compiler/driver/runtime_library.h"

#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>

namespace reamp::compiler {

std::filesystem::path runtimeLibrary(const std::filesystem::path& prefix, const llvm::Triple& target,
                                     bool isStatic) {
  std::filesystem::path folder = prefix / "lib";
  llvm::Triple native(llvm::sys::getDefaultTargetTriple());
  if (target.getArch() != native.getArch() || target.getOS() != native.getOS())
    folder /= target.getArchName().str() + "-" + target.getOSAndEnvironmentName().str();
  return folder / (isStatic ? "libreamp.a" : "libreamp.so");
}

void linkRuntime(std::vector<std::string>& linkerArguments, const std::filesystem::path& library) {
  std::string folder = library.parent_path();
  std::vector<std::string> added{"-L" + folder, "--push-state", "--as-needed", "--no-whole-archive"};
  if (library.extension() == ".a")
    added.insert(added.end(), {library, "--pop-state", "-ldl", "-lpthread"});
  else
    added.insert(added.end(), {"-Bdynamic", library, "--pop-state", "-rpath", folder});

  // After the user's files, and before the C++ library, which the runtime needs.
  auto cxxLibrary =
      std::find_if(linkerArguments.rbegin(), linkerArguments.rend(),
                   [](const std::string& argument) { return argument == "-lstdc++" || argument == "-lc++"; });
  auto place = cxxLibrary == linkerArguments.rend() ? linkerArguments.end() : std::prev(cxxLibrary.base());
  linkerArguments.insert(place, added.begin(), added.end());
}

} // namespace reamp::compiler
