// Makes a PrecompiledHeader. The two passes parse the header side by side, as they would a source file.
#pragma once

#include "compiler/frontend/passes/pass.h"

namespace reamp::compiler {

/// Writes the job's output file and prints the diagnostics. Returns whether there was no error.
bool precompileWithKernels(const KernelJob& job, const std::string& settings);

/// Gives the file's bytes, or none if there was any diagnostic.
std::string precompileQuietly(const KernelJob& job, const std::string& settings);

} // namespace reamp::compiler
