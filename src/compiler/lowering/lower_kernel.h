#pragma once

#include "compiler/kernel/kernel_form.h"

#include <optional>

namespace reamp::compiler {

class MathLibrary;

/// Lowers one kernel of a front end's module to kernel form. Gives nothing if it added an error.
std::optional<KernelForm> lowerKernel(const llvm::Module& device, const KernelSource& source,
                                      MathLibrary& math, bool fuseMultiplyAdd, const StageObserver& observe,
                                      std::vector<KernelDiagnostic>& diagnostics);

} // namespace reamp::compiler
