#pragma once

#include "compiler/pipeline/kernel_file.h"

namespace reamp::compiler {

/// HLSL compute shaders, through glslang's SPIR-V. Each function with `numthreads` is a kernel.
DeviceUnit readHlsl(const KernelFile& file, llvm::LLVMContext& context);

} // namespace reamp::compiler
