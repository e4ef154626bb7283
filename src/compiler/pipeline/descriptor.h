#pragma once

#include "compiler/pipeline/build_kernels.h"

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

/// What buildKernels has made, as an object file of its own, in which the kernels are hidden.
std::string objectCodeOf(llvm::Module& module, std::span<const KernelSource> kernels,
                         const BackendOptions& options);

} // namespace reamp::compiler
