#pragma once

#include "compiler/pipeline/kernel_file.h"

namespace reamp::compiler {

/// OpenCL C 1.2, through Clang. Its built-in functions stay declarations, for lowering to link.
DeviceUnit readOpenCl(const KernelFile& file, llvm::LLVMContext& context);

} // namespace reamp::compiler
