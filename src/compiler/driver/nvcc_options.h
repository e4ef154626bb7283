#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Allocator.h>

namespace reamp::compiler {

/// Lets a makefile keep the usual options of nvcc: unpacks those for the host's compiler, and drops those
/// that choose a GPU, tune its code or name NVIDIA's runtime.
void respellNvccOptions(llvm::SmallVectorImpl<const char*>& words, llvm::BumpPtrAllocator& storage);

} // namespace reamp::compiler
