// Kernels are inlined whole, so one that calls into another file is built when the program is linked.
#pragma once

#include "compiler/linking/linker_inputs.h"

namespace reamp::compiler {

bool callsAnotherFile(const llvm::Module& device, const KernelSource& kernel);

/// Whether it defines a function that another file may call.
bool exportsFunctions(const llvm::Module& device);

struct LateObject {
  const LinkedRecord* source = nullptr;
  std::string bytes; ///< Empty after an error.
  std::vector<KernelDiagnostic> diagnostics;
};

/// One object for each record with kernels. LLVM's targets must be initialised.
std::vector<LateObject> buildLateKernels(std::span<const LinkedRecord> records);

} // namespace reamp::compiler
