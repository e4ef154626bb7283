// The code of the `checked` device. Unlike the other targets it starts from the user's code as written, since
// the optimiser removes the very accesses that are wrong, and the variables that a debugger should show.
#pragma once

#include "compiler/lowering/lowering.h"

namespace reamp::compiler {

struct CheckedRequest {
  const llvm::Module& device;
  const KernelSource& source;
  MathLibrary& math;
  bool fuseMultiplyAdd;
  bool isForDebugger;
  std::string name;
};

struct CheckedCode {
  image::Code code;
  std::vector<llvm::Function*> functions; ///< The last is the entry. None after a refusal.
};

/// For a kernel that has been lowered without an error, whose `image` gets further texts.
CheckedCode emitCheckedCode(const CheckedRequest& request, image::KernelImage& image, llvm::Module& output);

} // namespace reamp::compiler
