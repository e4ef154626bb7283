// The standard headers behind <amp.h> take half of a small file's time, since both passes parse them. So the
// compiler keeps that header precompiled, once for each set of options.
#pragma once

#include "compiler/frontend/passes/pass.h"

namespace reamp::compiler {

struct CachedHeader {
  std::string source;
  std::vector<std::string> earlierMacros; ///< What the job's file tests or defines before it includes that.
  /// Fills in a job's predefines, and gives its PrecompiledHeader::Settings.
  llvm::function_ref<std::string(KernelJob&)> describe;
};

/// Makes the header if the cache lacks it. Null if the job must read the text.
std::unique_ptr<PrecompiledHeader> findCachedHeader(const KernelJob& job, const CachedHeader& wanted);

} // namespace reamp::compiler
