#pragma once

#include "compiler/kernel/kernel_form.h"

#include <optional>

namespace reamp::compiler {

class MathLibrary;

/// Lowers one kernel of a front end's module to kernel form. Gives nothing if it added an error.
std::optional<KernelForm> lowerKernel(const llvm::Module& device, const KernelSource& source,
                                      MathLibrary& math, bool fuseMultiplyAdd, const StageObserver& observe,
                                      std::vector<KernelDiagnostic>& diagnostics);

/// For a CUDA kernel on a GPU that has addresses and warps of its own: stops after inlining, and leaves
/// pointers, atomics and Clang's promises as they are. `image` is what lowerKernel has made of the same
/// kernel.
KernelForm lowerKeepingPointers(const llvm::Module& device, const KernelSource& source, MathLibrary& math,
                                bool fuseMultiplyAdd, const image::KernelImage& image);

} // namespace reamp::compiler
