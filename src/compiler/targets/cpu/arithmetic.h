// The pure instructions of the kernel form, emitted again on other operands.
#pragma once

#include "compiler/targets/cpu/lanes.h"

namespace reamp::compiler {

using OperandMap = llvm::function_ref<llvm::Value*(llvm::Value*)>;

llvm::Value* emitScalarOperation(Lanes& lanes, llvm::Instruction& instruction, OperandMap scalarOf);

/// Lanes outside `mask` may hold anything, yet neither trap nor become undefined.
llvm::Value* emitVectorOperation(Lanes& lanes, llvm::Instruction& instruction, llvm::Value* mask,
                                 OperandMap vectorOf);

} // namespace reamp::compiler
