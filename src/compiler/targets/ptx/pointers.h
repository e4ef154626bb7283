#pragma once

#include "compiler/kernel/kernel_form.h"

namespace llvm {
class TargetMachine;
}

namespace reamp::compiler {

/// Tells LLVM what nvcc knows of a CUDA kernel's parameters: that pointers lead to global memory, and which
/// of them to memory that nothing changes.
void describePointers(KernelForm& kernel, llvm::TargetMachine& machine);

} // namespace reamp::compiler
