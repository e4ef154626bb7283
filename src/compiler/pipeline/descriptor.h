#pragma once

#include "image/kernel_image.h"

#include <llvm/ADT/ArrayRef.h>

namespace llvm {
class Constant;
class Module;
} // namespace llvm

namespace reamp::compiler {

/// Defines a kernel's reamp_kernel, and puts it in one COMDAT with every symbol that has none yet, so that
/// the linker keeps one copy of a kernel from a header.
void defineDescriptor(llvm::Module& output, const std::string& symbol, const image::KernelImage& image,
                      llvm::ArrayRef<llvm::Constant*> nativeCode);

} // namespace reamp::compiler
