#pragma once

#include "compiler/fast/jam.h"

namespace reamp::compiler::fast {

/// Makes a kernel for the interior fit for a GPU's whole launch, as image/launch_abi.h describes it. What
/// lies outside runs `edge`, which is used up.
void dispatchToEdge(KernelForm& kernel, llvm::Function& edge, const Points& points);

} // namespace reamp::compiler::fast
