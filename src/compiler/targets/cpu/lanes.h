#pragma once

#include "compiler/targets/cpu/levels.h"

#include <llvm/IR/IRBuilder.h>

namespace reamp::compiler {

/// Builds code that runs `width` threads at once, one in each lane of a vector. A mask is a vector of i1.
class Lanes : public llvm::IRBuilder<> {
public:
  /// Begins an empty function.
  Lanes(llvm::Function& function, const CpuLevel& level, unsigned width);

  const CpuLevel& level;
  const unsigned width;

  llvm::VectorType* vectorOf(llvm::Type* element) const;
  llvm::Value* splat(llvm::Value* scalar);
  /// 0, stride, 2 * stride, and so on.
  llvm::Constant* steps(llvm::Type* element, int64_t stride);

  llvm::Constant* allLanes();
  llvm::Constant* noLanes();
  /// `count` is a positive i32.
  llvm::Value* firstLanes(llvm::Value* count);
  llvm::Value* any(llvm::Value* mask);
  llvm::Value* all(llvm::Value* mask);
  /// The mask as an i32 with a bit for each lane.
  llvm::Value* bits(llvm::Value* mask);
  /// Either may be null, for true.
  llvm::Value* both(llvm::Value* first, llvm::Value* second);

  llvm::AllocaInst* variable(llvm::Type* type);
  llvm::Value* read(llvm::AllocaInst* variable);
  /// An address that lanes with nothing to do may read and write.
  llvm::Value* sink();

  llvm::BasicBlock* newBlock(const llvm::Twine& name);

  using Emitter = llvm::function_ref<llvm::Value*()>;
  /// Runs `likely` if the condition is null or holds, and else `otherwise`. Gives their value, if any.
  llvm::Value* expect(llvm::Value* condition, Emitter likely, Emitter otherwise);

  /// Runs `body` for begin, begin + step, and so on below `end`. There must be at least one.
  void repeat(llvm::Value* begin, llvm::Value* end, unsigned step,
              llvm::function_ref<void(llvm::Value*)> body);

private:
  llvm::Value* inOneRegister(llvm::Value* mask, llvm::Instruction::BinaryOps combine);

  llvm::Function& function_;
  llvm::Value* sink_ = nullptr;
};

inline bool isAllLanes(const llvm::Value* mask) {
  return llvm::isa<llvm::Constant>(mask) && llvm::cast<llvm::Constant>(mask)->isAllOnesValue();
}

} // namespace reamp::compiler
