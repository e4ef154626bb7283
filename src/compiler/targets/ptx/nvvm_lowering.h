#pragma once

#include "compiler/kernel/kernel_form.h"

namespace reamp::compiler {

/// Turns the kernel form's roots and operations into those of LLVM's NVPTX back end, under a new entry
/// that image/launch_abi.h describes.
void lowerToNvvm(KernelForm& kernel, const std::string& entryName);

} // namespace reamp::compiler
