#pragma once

#include "compiler/lowering/function_analyses.h"

#include <llvm/Analysis/LazyValueInfo.h>

namespace reamp::compiler {

/// The values that an integer can have. LLVM knows of loop counters and of enclosing conditions, but each
/// alone rarely proves an index in range, so this joins them at every level of an expression.
class ValueRanges {
public:
  explicit ValueRanges(llvm::Function& function);

  llvm::ConstantRange at(llvm::Value* value, llvm::Instruction* position, unsigned depth = 0);

private:
  llvm::ConstantRange known(llvm::Value* value, llvm::Instruction* position);
  llvm::ConstantRange ofPhi(llvm::PHINode& phi, unsigned depth);

  FunctionAnalyses analyses_;
  llvm::LazyValueInfo conditions_;
  llvm::DenseMap<llvm::PHINode*, llvm::ConstantRange> assumed_;
};

} // namespace reamp::compiler
