#include "compiler/targets/cpu/wide_masks.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

bool isMask(const Value* value) {
  return value->getType()->isVectorTy() && value->getType()->isIntOrIntVectorTy(1);
}

/// Whether it makes a mask from masks, and so can work on wide ones.
bool combinesMasks(const Instruction& instruction) {
  return isMask(&instruction) && (instruction.isBitwiseLogicOp() || isa<PHINode, SelectInst>(instruction));
}

class MaskWidener {
public:
  void run(Function& function) {
    std::vector<Instruction*> original;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function))
      append_range(original, make_pointer_range(*block));
    IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    for (Argument& argument : function.args())
      if (isMask(&argument))
        wide_[&argument] = builder.CreateSExt(&argument, wideType(&argument));

    for (Instruction* instruction : original)
      rewrite(*instruction);
    for (Instruction* instruction : original)
      if (auto* phi = dyn_cast<PHINode>(instruction); phi && isMask(phi))
        for (auto [value, block] : zip(phi->incoming_values(), phi->blocks()))
          cast<PHINode>(wide_.at(phi))->addIncoming(wideOf(value), block);
  }

private:
  static Type* wideType(const Value* mask) { return mask->getType()->getWithNewBitWidth(32); }

  Value* wideOf(Value* mask) const {
    return isa<Constant>(mask) ? IRBuilder<>(mask->getContext()).CreateSExt(mask, wideType(mask))
                               : wide_.at(mask);
  }

  Value* narrowOf(IRBuilderBase& builder, Value* value) const {
    auto* source = dyn_cast<Instruction>(value);
    bool isNearby = source && source->getParent() == builder.GetInsertBlock() && !combinesMasks(*source);
    return !isMask(value) || isa<Constant>(value) || isNearby ? value : builder.CreateIsNeg(wideOf(value));
  }

  void rewrite(Instruction& instruction) {
    IRBuilder<> builder(&instruction);
    auto wideOperand = [&](unsigned position) { return wideOf(instruction.getOperand(position)); };
    if (isa<SExtInst>(instruction) && isMask(instruction.getOperand(0)) &&
        instruction.getType() == wideType(&instruction))
      return instruction.replaceAllUsesWith(wideOperand(0));
    Value* wide = nullptr;
    if (!combinesMasks(instruction)) {
      for (Use& operand : instruction.operands())
        operand = narrowOf(builder, operand);
      if (!isMask(&instruction))
        return;
      builder.SetInsertPoint(instruction.getNextNode());
      wide = builder.CreateSExt(&instruction, wideType(&instruction));
    } else if (isa<PHINode>(instruction)) {
      wide = builder.CreatePHI(wideType(&instruction), instruction.getNumOperands());
    } else if (isa<SelectInst>(instruction)) {
      wide =
          builder.CreateSelect(narrowOf(builder, instruction.getOperand(0)), wideOperand(1), wideOperand(2));
    } else {
      wide = builder.CreateNAryOp(instruction.getOpcode(), {wideOperand(0), wideOperand(1)});
    }
    wide_[&instruction] = wide;
  }

  DenseMap<Value*, Value*> wide_;
};

} // namespace

void widenMasks(Function& function) {
  MaskWidener().run(function);
}

} // namespace reamp::compiler
