// Turns what g++ takes, and reamp++'s own options, into what Clang's driver takes.
#pragma once

#include "compiler/frontend/common/language_options.h"
#include "compiler/pipeline/build_kernels.h"

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace reamp::compiler {

struct CommandLine {
  std::vector<std::string> clangArguments;
  std::string linker; ///< If set, reamp++ stands in for it, and the arguments above are the linker's.
  BackendOptions backend;
  LanguageOptions language;
  std::vector<std::string> cudaFiles; ///< Those after -x cu.
  bool namesStandard = false;         ///< With -std, or by asking for another language than C++.
  std::optional<bool> staticRuntime;
  bool wantsHelp = false;
  bool wantsVersion = false;
};

class UsageError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// `arguments` follow the program's name, and may name response files. Throws UsageError.
CommandLine parseCommandLine(std::span<const char* const> arguments);

/// Returns whether it is one of those that begin with --reamp and concern the kernels' code.
bool takeBackendOption(llvm::StringRef argument, BackendOptions& options);

std::string helpText();

} // namespace reamp::compiler
