// Runs one of the jobs that Clang's driver would hand to `clang -cc1`.
#pragma once

#include "compiler/frontend/common/language_options.h"
#include "compiler/pipeline/build_kernels.h"

#include <span>
#include <string>

namespace reamp::compiler {

struct CompileOptions {
  BackendOptions backend; ///< The job itself decides hostTriple and fuseMultiplyAdd.
  LanguageOptions language;
  std::string includeFolder;          ///< Holds amp.h.
  std::string compatFolder;           ///< Holds the stand-ins for Visual C++'s headers.
  std::string cudaFolder;             ///< Holds cuda_runtime.h.
  std::vector<std::string> cudaFiles; ///< Beside those whose names end in .cu.
  bool isLastJob = true;              ///< If so, memory is left for the end of the process to free.
};

/// `arguments` follow -cc1. Returns whether there was no error. An empty `firstError` receives the place of
/// the first one that Clang itself finds.
bool runCompileJob(std::span<const char* const> arguments, const CompileOptions& options,
                   SourcePosition& firstError);

} // namespace reamp::compiler
