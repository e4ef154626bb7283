// Puts compiled kernels into the host's module. Clang gives each kernel a CUDA launch stub there, whose
// linkage is what the kernel's constant needs.
#pragma once

#include <llvm/IR/GlobalValue.h>

#include <span>
#include <string>

namespace reamp::compiler {

struct KernelSymbol {
  std::string name;
  llvm::GlobalValue::LinkageTypes linkage;
  llvm::GlobalValue::VisibilityTypes visibility;
  bool isDsoLocal;
};

llvm::GlobalVariable* declareKernel(llvm::Module& host, const std::string& name);

/// Replaces a stub by the declaration of a constant with the given name.
KernelSymbol replaceStub(llvm::Function& stub, const std::string& name);

void removeCudaDeclarations(llvm::Module& host);

/// Modules change threads as bitcode, since each thread has its own context.
std::string toBitcode(const llvm::Module& module);

/// Throws std::runtime_error if the modules do not fit together.
void linkKernels(llvm::Module& host, const std::string& bitcode, std::span<const KernelSymbol> symbols,
                 bool keepDebugInfo);

} // namespace reamp::compiler
