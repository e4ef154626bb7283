#include "compiler/pipeline/build_kernels.h"

#include <llvm/IR/Module.h>

namespace reamp::compiler {

BuiltKernels buildKernels(const llvm::Module&, std::span<const KernelSource> kernels, const BackendOptions&) {
  BuiltKernels built;
  for (const KernelSource& kernel : kernels)
    built.diagnostics.push_back({.finding = {kernel.position, "no target is built yet"}, .notes = {}});
  return built;
}

} // namespace reamp::compiler
