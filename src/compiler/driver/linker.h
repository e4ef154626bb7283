// Stands between a compiler's driver and the system's linker, to build the kernels that call into other
// files.
#pragma once

#include "compiler/kernel/kernel_source.h"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace reamp::compiler {

/// Before the linker's path, this has reamp++ act as that linker.
constexpr const char* kLinkerOption = "--reamp-linker";

/// For where Clang is not at hand to print them.
void printKernelDiagnostics(std::span<const KernelDiagnostic> diagnostics);

std::vector<std::string> withResponseFiles(const std::vector<std::string>& arguments);

bool isPartialLink(const std::vector<std::string>& arguments);

/// The linker that g++ would have started, had `-B lib/reamp/linker` not led it to `link`, which is reamp++.
std::string linkerBehind(const std::filesystem::path& link);

/// Returns the exit status. LLVM's targets must be initialised.
int runLinker(const std::string& linker, const std::vector<std::string>& arguments);

} // namespace reamp::compiler
