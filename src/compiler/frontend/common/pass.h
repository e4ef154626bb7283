// What the host pass and the device pass have in common.
#pragma once

#include "compiler/frontend/common/dialect.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>

namespace reamp::compiler {

/// A compile job whose source holds kernels.
struct KernelJob {
  std::shared_ptr<const clang::CompilerInvocation> invocation; ///< As for plain C++.
  std::string predefines; ///< Of a plain host compile. Both passes use these, so they see the same text.
  DialectFactory makeDialect = nullptr;
};

/// A compiler in CUDA mode, which gives overloading by target, with its diagnostics in a log.
class Pass {
public:
  Pass(const KernelJob& job, std::shared_ptr<clang::CompilerInvocation> invocation)
      : predefines_(job.predefines), dialect_(job.makeDialect()), compiler_(std::move(invocation)),
        log_(compiler_.getLangOpts(), compiler_.getDiagnosticOpts(),
             [this](const clang::Diagnostic& diagnostic, MessageGroup& group) {
               dialect_->reword(diagnostic, group);
             }) {
    clang::LangOptions& language = compiler_.getLangOpts();
    language.CUDA = true;
    language.CUDAHostDeviceConstexpr = false;
    language.GPUExcludeWrongSideOverloads = true;
    compiler_.createVirtualFileSystem();
    compiler_.createDiagnostics(&log_, /*ShouldOwnClient=*/false);
    compiler_.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  }

  ParsedUnit parse() {
    compiler_.getPreprocessor().setPredefines(predefines_);
    return dialect_->parse(compiler_);
  }

  bool failed() const { return compiler_.getDiagnostics().hasErrorOccurred(); }
  clang::CompilerInstance& compiler() { return compiler_; }
  Dialect& dialect() { return *dialect_; }
  DiagnosticLog& log() { return log_; }

private:
  const std::string& predefines_;
  std::unique_ptr<Dialect> dialect_;
  clang::CompilerInstance compiler_;
  DiagnosticLog log_;
};

} // namespace reamp::compiler
