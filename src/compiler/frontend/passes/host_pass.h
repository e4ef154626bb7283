// The main thread of a job with kernels. The two passes parse side by side, and then the back end builds
// the kernels while the host's code is optimised.
#pragma once

#include "compiler/frontend/passes/pass.h"
#include "compiler/pipeline/build_kernels.h"

namespace reamp::compiler {

/// Carries out the job's action, which is -fsyntax-only or the writing of an object, assembly or IR.
/// Prints the diagnostics, and returns whether there was no error. Errors that suggest a repair are not
/// printed: `repairs` grows instead, and the job is to be tried again with them.
bool compileWithKernels(const KernelJob& job, const BackendOptions& options, Repairs& repairs);

} // namespace reamp::compiler
