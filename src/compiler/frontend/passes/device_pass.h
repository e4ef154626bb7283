// Compiles the source for an nvptx64 device that has the host's type layout, which gives the back end
// IR that is free of any CPU's calling convention.
#pragma once

#include "compiler/frontend/passes/pass.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

namespace reamp::compiler {

struct DeviceKernel {
  std::string identity;
  KernelSource source;
};

struct DeviceCode {
  std::unique_ptr<llvm::LLVMContext> context;
  std::unique_ptr<llvm::Module> module; ///< Null after an error, and under -fsyntax-only.
  std::vector<DeviceKernel> kernels;
  std::vector<RenderedGroup> diagnostics;
};

std::shared_ptr<clang::CompilerInvocation> deviceInvocation(const clang::CompilerInvocation& host);

/// Tells the dialect of what the device pass has parsed.
std::unique_ptr<clang::ASTConsumer> makeDeviceConsumer(Dialect& dialect);

/// Shares nothing that changes with the host pass, so it may run on another thread.
DeviceCode runDevicePass(const KernelJob& job);

} // namespace reamp::compiler
