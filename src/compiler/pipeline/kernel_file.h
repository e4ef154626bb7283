// A source that holds only kernels, and what its front end makes of it.
#pragma once

#include "compiler/kernel/kernel_source.h"

#include <llvm/IR/Module.h>

namespace reamp::compiler {

struct KernelFile {
  std::string path;
  std::vector<std::string> definitions; ///< NAME or NAME=VALUE
  std::vector<std::string> includeFolders;
  std::vector<std::string> entries;       ///< The kernels that are wanted, or none for all.
  std::vector<std::string> openClOptions; ///< As clBuildProgram takes them.
  bool keepsDebugInfo = false;
};

/// As buildKernels takes it.
struct DeviceUnit {
  std::unique_ptr<llvm::Module> module; ///< Null after an error.
  std::vector<KernelSource> kernels;
  std::vector<KernelDiagnostic> diagnostics; ///< Those that the front end has not printed itself.
};

} // namespace reamp::compiler
