#pragma once

#include "compiler/kernel/kernel_form.h"
#include "compiler/pipeline/build_kernels.h"

namespace reamp::compiler {

/// Checks and dumps the stages of one kernel, as far as the options ask.
class StageLog {
public:
  /// `number` tells apart the kernels of one line, as a template has them.
  StageLog(const BackendOptions& options, const KernelSource& source, size_t number,
           std::vector<KernelDiagnostic>& diagnostics);

  void record(std::string_view stage, const llvm::Module& module);
  /// Records only these functions of a module that other kernels share.
  void record(std::string_view stage, llvm::ArrayRef<llvm::Function*> functions);
  void recordText(std::string_view stage, std::string_view extension, std::string_view text);

  StageObserver observer();

private:
  void reportInvalid(std::string_view stage, const std::string& complaint) const;

  const BackendOptions& options_;
  const KernelSource& source_;
  std::vector<KernelDiagnostic>& diagnostics_;
  std::string prefix_;
  unsigned stages_ = 0;
  bool canDump_;
};

} // namespace reamp::compiler
