// What a source language supplies to the two passes.
#pragma once

#include "compiler/frontend/common/diagnostic_log.h"
#include "compiler/frontend/common/language_options.h"
#include "compiler/kernel/kernel_source.h"

#include <memory>
#include <string>
#include <vector>

namespace clang {
class CompilerInstance;
class Decl;
class FunctionDecl;
class TagDecl;
} // namespace clang

namespace reamp::compiler {

struct ParsedKernel {
  const clang::FunctionDecl* entry = nullptr;
  std::string identity; ///< Equal for the same kernel in either pass.
  KernelSource source;  ///< Without `entry` and `symbol`, which code generation decides.
};

struct ParsedUnit {
  std::vector<ParsedKernel> kernels;
  std::vector<clang::Decl*> deviceDefinitions; ///< In the device pass, all that any file's kernels may use.
};

/// One object serves one pass.
class Dialect : public Reworder {
public:
  /// Parses and checks the main file. The consumer gets every declaration, but not the end of the unit.
  virtual ParsedUnit parse(clang::CompilerInstance& compiler, const Repairs& repairs) = 0;

  /// In the device pass, follows each top-level declaration and each instantiation.
  virtual void finishDeviceDeclaration() {}

  /// In the device pass, follows each class, once Clang has decided which of its members are deleted.
  virtual void finishDeviceClass(clang::TagDecl&) {}

  /// After parsing a header: what the dialect must know again when a file goes on from there.
  virtual std::string saveState() const { return ""; }

  /// Comes before parse(), with the precompiled header loaded.
  virtual void restoreState(clang::CompilerInstance&, llvm::StringRef /*state*/) {}
};

using DialectFactory = std::unique_ptr<Dialect> (*)(const LanguageOptions& language);

} // namespace reamp::compiler
