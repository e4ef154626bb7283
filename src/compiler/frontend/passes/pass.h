// What the host pass and the device pass have in common.
#pragma once

#include "compiler/frontend/common/dialect.h"
#include "compiler/frontend/passes/precompiled_header.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>

namespace reamp::compiler {

/// A compile job whose source is more than plain C++.
struct KernelJob {
  std::shared_ptr<const clang::CompilerInvocation> invocation; ///< As for plain C++.
  LanguageOptions language;
  std::string predefines; ///< Of a plain host compile. Both passes use these, so they see the same text.
  std::shared_ptr<const PrecompiledHeader> header; ///< If set, it holds the predefines instead.
  DialectFactory makeDialect = nullptr;
  bool needsDevicePass = true;
  Repairs repairs{};
  SourcePosition* firstError =
      nullptr; ///< Receives the place of the first error, unless that is against AMP's rules.
};

/// Sets how any pass, plain ones too, finds and reads its files.
void createFiles(clang::CompilerInstance& compiler, const LanguageOptions& language,
                 llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files = llvm::vfs::getRealFileSystem());

/// A compiler in CUDA mode, which gives overloading by target, with its diagnostics in a log.
class Pass {
public:
  Pass(const KernelJob& job, std::shared_ptr<clang::CompilerInvocation> invocation);

  ParsedUnit parse();

  void rememberFirstError(const std::vector<RenderedGroup>& findings) const;

  bool isCuda() const { return job_.language.isCuda; }
  bool failed() const { return compiler_.getDiagnostics().hasErrorOccurred(); }
  clang::CompilerInstance& compiler() { return compiler_; }
  Dialect& dialect() { return *dialect_; }
  DiagnosticLog& log() { return log_; }

private:
  const KernelJob& job_;
  std::unique_ptr<Dialect> dialect_;
  clang::CompilerInstance compiler_;
  DiagnosticLog log_;
};

} // namespace reamp::compiler
