#pragma once

#include "compiler/targets/cpu/frame.h"
#include "compiler/targets/cpu/lanes.h"

namespace reamp::compiler {

/// Emits one thread's function for a group of lanes, at the builder's position, and gives its result as a
/// vector. The function has no barrier, and `mask` has at least one lane.
///
/// Uniform branches stay branches. At a divergent one each side runs under a mask, and is skipped if that
/// is empty, so the code of a block always has an active lane.
llvm::Value* vectorize(Lanes& lanes, const Frame& frame, llvm::Function& function,
                       llvm::ArrayRef<llvm::Value*> arguments, llvm::Value* mask);

} // namespace reamp::compiler
