// Gives what is found after parsing the same look as Clang's own diagnostics.
#pragma once

#include "compiler/kernel/kernel_source.h"

namespace clang {
class DiagnosticsEngine;
}
namespace llvm {
class LLVMContext;
}

namespace reamp::compiler {

void reportKernelDiagnostic(clang::DiagnosticsEngine& engine, const KernelDiagnostic& diagnostic);

/// Without this, LLVM ends the process at an error in inline assembly. `engine` must outlive its use.
void forwardLlvmDiagnostics(llvm::LLVMContext& context, clang::DiagnosticsEngine& engine);

} // namespace reamp::compiler
