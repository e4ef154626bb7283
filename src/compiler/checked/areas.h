#pragma once

#include "compiler/checked/runtime_calls.h"

#include <llvm/IR/ValueMap.h>

namespace reamp::compiler::checked {

/// Follows each pointer of one function to the image::checked::Area that it stems from.
class Areas {
public:
  /// Makes pointers go to and from memory as stored pointers. `thread` is null outside the entry.
  Areas(llvm::Function& function, llvm::Value* thread, RuntimeCalls& calls);

  llvm::Value* of(llvm::Value* pointer);

  /// Whether the bytes certainly lie in a variable that no other thread sees.
  bool isSafe(llvm::Value* pointer, uint64_t size, bool writes) const;

  /// Gives the roots their real addresses. No call may follow.
  void finish();

private:
  llvm::Value* find(llvm::Value* pointer);
  llvm::Value* ofLaunch(uint32_t root);
  llvm::Value* addOwn(llvm::Value* variable);
  llvm::Value* search(llvm::IRBuilderBase& builder, llvm::Value* bits);
  void unpack(llvm::Instruction& conversion);
  void pack(llvm::Instruction& conversion);

  llvm::Function& function_;
  llvm::Value* thread_;
  RuntimeCalls& calls_;
  llvm::IRBuilder<> start_;
  llvm::AllocaInst* own_;
  unsigned ownCount_ = 0;
  std::vector<llvm::CallInst*> searches_;
  llvm::ValueMap<llvm::Value*, llvm::Value*> areas_;
};

} // namespace reamp::compiler::checked
