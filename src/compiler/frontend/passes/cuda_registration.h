// Clang's launch stubs name a kernel by their own address, and the API names a variable by that of its shadow
// on the host. So each .cu file tells the runtime of both when the program starts.
#pragma once

#include "compiler/frontend/passes/kernel_linking.h"

#include <llvm/IR/IRBuilder.h>

namespace reamp::compiler {

class CudaRegistration {
public:
  explicit CudaRegistration(llvm::Module& host);

  /// Declares the constant that the back end is to define.
  KernelSymbol addKernel(llvm::Function& stub);
  /// Gives the names of those whose initial values hold addresses, which it leaves out.
  std::vector<std::string> addVariables(const llvm::Module& device);

private:
  void call(llvm::StringRef function, llvm::SmallVector<llvm::Value*> arguments);

  llvm::Module& host_;
  llvm::IRBuilder<> builder_;
  llvm::Function* constructor_ = nullptr;
  unsigned kernels_ = 0;
};

} // namespace reamp::compiler
