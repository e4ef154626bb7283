#pragma once

#include <llvm/IR/Module.h>

namespace reamp::compiler {

/// Without the instruction, LLVM calls the C library's fma. MinGW's rounds several times, which the math
/// library cannot bear. This gives those calls a function of their own, and leaves alone the code that has
/// one.
void replaceLibraryFma(llvm::Module& host);

} // namespace reamp::compiler
