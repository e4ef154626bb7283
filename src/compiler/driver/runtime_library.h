// Adds the runtime to a link, so that the program runs with no further set-up.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Triple;
}

namespace reamp::compiler {

/// <prefix>/lib, or <prefix>/lib/<triple> for another host than this one. Only for Windows is the static one
/// usual.
std::filesystem::path runtimeLibrary(const std::filesystem::path& prefix, const llvm::Triple& target,
                                     std::optional<bool> isStatic);

/// Clang finds Debian's cross linker and libraries under one spelling of a triple only. Returns the target.
llvm::Triple respellTarget(std::vector<std::string>& arguments);

/// What Clang needs to make a working program for it.
std::vector<const char*> optionsFor(const llvm::Triple& target);

/// What to do about a failed build, if `library` is missing and that may be the cause. Otherwise empty.
/// Without another host's runtime its C++ library is usually missing too, so that the compilation fails.
std::string missingRuntimeNote(const std::filesystem::path& library, const llvm::Triple& target,
                               bool linkFailed);

/// A program that does not use the runtime gets no dependency on it.
void linkRuntime(std::vector<std::string>& linkerArguments, const std::filesystem::path& library,
                 const llvm::Triple& target);

/// The same for the functions behind compat/, and for oneTBB.
void linkStandIns(std::vector<std::string>& linkerArguments, const std::filesystem::path& prefix,
                  const llvm::Triple& target);

} // namespace reamp::compiler
