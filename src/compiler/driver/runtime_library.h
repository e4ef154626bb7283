// Adds the runtime to a link, so that the program runs with no further set-up.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace llvm {
class Triple;
}

namespace reamp::compiler {

/// <prefix>/lib, or <prefix>/lib/<triple> for another host than this one.
std::filesystem::path runtimeLibrary(const std::filesystem::path& prefix, const llvm::Triple& target,
                                     bool isStatic);

/// A program that does not use the runtime gets no dependency on it.
void linkRuntime(std::vector<std::string>& linkerArguments, const std::filesystem::path& library);

} // namespace reamp::compiler
