#include "compiler/driver/runtime_library.h"

#include "compiler/driver/linker.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>

namespace reamp::compiler {
namespace {

/// The name of the target's folder in lib/, whichever way its triple was spelt. Empty for this host.
std::string otherHostName(const llvm::Triple& target) {
  llvm::Triple native(llvm::sys::getDefaultTargetTriple());
  if (target.getArch() == native.getArch() && target.getOS() == native.getOS())
    return "";
  std::string name =
      target.isX86() ? target.getArchName().str() : llvm::Triple::getArchTypeName(target.getArch()).str();
  if (target.isWindowsGNUEnvironment())
    return name + "-w64-mingw32";
  name += "-" + target.getOSAndEnvironmentName().str();
  return target.isOSLinux() && !target.hasEnvironment() ? name + "-gnu" : name;
}

/// Those that Visual Studio links unasked, and those that programs name in a pragma.
constexpr llvm::StringLiteral kWindowsLibraries =
    "comctl32 comdlg32 d2d1 d3d11 d3dcompiler dwmapi dwrite dxgi dxguid gdi32 gdiplus glu32 ole32 oleaut32 "
    "opengl32 psapi shlwapi uuid version windowscodecs winmm winspool ws2_32 stdc++fs";

bool hasRuntime(const std::string& host) {
  return !host.empty() && llvm::is_contained(llvm::split(REAMP_OTHER_HOSTS, ' '), host);
}

/// After the user's files, and before the C++ library, which they need. A program takes only what it uses.
void addLibraries(std::vector<std::string>& linkerArguments, std::vector<std::string> added,
                  const llvm::Triple& target) {
  if (!target.isOSWindows()) {
    added.insert(added.begin(), {"--push-state", "--as-needed", "--no-whole-archive"});
    added.emplace_back("--pop-state");
  }
  auto cxxLibrary =
      std::find_if(linkerArguments.rbegin(), linkerArguments.rend(),
                   [](const std::string& argument) { return argument == "-lstdc++" || argument == "-lc++"; });
  auto place = cxxLibrary == linkerArguments.rend() ? linkerArguments.end() : std::prev(cxxLibrary.base());
  linkerArguments.insert(place, added.begin(), added.end());
}

} // namespace

std::filesystem::path runtimeLibrary(const std::filesystem::path& prefix, const llvm::Triple& target,
                                     std::optional<bool> isStatic) {
  const char* shared = target.isOSWindows() ? "reamp.lib" : "libreamp.so";
  return prefix / "lib" / otherHostName(target) /
         (isStatic.value_or(target.isOSWindows()) ? "libreamp.a" : shared);
}

llvm::Triple respellTarget(std::vector<std::string>& arguments) {
  llvm::Triple target(llvm::sys::getDefaultTargetTriple());
  auto respelt = [&](llvm::StringRef triple) {
    target = llvm::Triple(llvm::Triple::normalize(triple));
    std::string host = otherHostName(target);
    return hasRuntime(host) ? host : triple.str();
  };
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (llvm::StringRef argument = arguments[i]; argument.consume_front("--target="))
      arguments[i] = "--target=" + respelt(argument);
    else if (i > 0 && arguments[i - 1] == "-target")
      arguments[i] = respelt(argument);
  }
  return target;
}

std::vector<const char*> optionsFor(const llvm::Triple& target) {
  if (!target.isOSWindows())
    return {};
  // MinGW's libstdc++ was built with emulated thread variables. The program needs no DLL but Windows' own.
  return {"-femulated-tls", "-fuse-ld=lld", "-pthread", "-static-libstdc++", "-static-libgcc"};
}

std::string missingRuntimeNote(const std::filesystem::path& library, const llvm::Triple& target,
                               bool linkFailed) {
  std::string host = otherHostName(target);
  std::error_code ignored;
  if (std::filesystem::exists(library, ignored) || (host.empty() && !linkFailed))
    return "";
  std::string fact =
      (linkFailed ? "the runtime was not linked, because there is no " : "there is no ") + library.string();
  if (host.empty())
    return fact + "; run 'scripts/setup' in Reamp's source folder";
  if (hasRuntime(host))
    return fact +
           "; run 'scripts/setup --all' in Reamp's source folder, which builds it and installs the C++ " +
           "library for " + host;
  return fact + "; Reamp has no runtime for " + host;
}

void linkRuntime(std::vector<std::string>& linkerArguments, const std::filesystem::path& library,
                 const llvm::Triple& target) {
  std::string folder = library.parent_path();
  if (target.isOSWindows()) {
    std::ranges::replace(linkerArguments, std::string("-lpthread"), "-l:libpthread.a");
    return addLibraries(linkerArguments, {"-L" + folder, library}, target);
  }
  addLibraries(linkerArguments,
               library.extension() == ".a"
                   ? std::vector<std::string>{"-L" + folder, library, "-ldl", "-lpthread"}
                   : std::vector<std::string>{"-L" + folder, "-Bdynamic", library, "-rpath", folder},
               target);
}

void linkStandIns(std::vector<std::string>& linkerArguments, const std::filesystem::path& prefix,
                  const llvm::Triple& target) {
  const std::filesystem::path library = prefix / "lib" / otherHostName(target) / "libreamp_msvc.a";
  if (!std::filesystem::exists(library) || isPartialLink(linkerArguments))
    return;
  std::vector<std::string> added{library};
  if (llvm::is_contained(linkerArguments, "-lstdc++"))
    added.emplace_back("-lstdc++fs");
  if (otherHostName(target).empty() && !llvm::is_contained(linkerArguments, "-static") &&
      std::filesystem::exists(REAMP_TBB_LIBRARY))
    added.insert(added.end(), {"-Bdynamic", REAMP_TBB_LIBRARY});
  if (target.isOSWindows())
    for (const llvm::StringRef name : llvm::split(kWindowsLibraries, ' '))
      added.push_back("-l" + name.str());
  addLibraries(linkerArguments, added, target);
}

} // namespace reamp::compiler
