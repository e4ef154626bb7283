#include "compiler/targets/cpu/slow_choices.h"

#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

bool isSlow(const Instruction* instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(instruction);
  return opOf(instruction) == Op::Native || (call && call->getIntrinsicID() == Intrinsic::sqrt);
}

/// The arithmetic that nothing else needs. Each instruction stands before its operands.
SmallVector<Instruction*> computationOf(Value* value, const BasicBlock& block) {
  SmallVector<Instruction*> found;
  auto add = [&](Value* each) {
    auto* instruction = dyn_cast<Instruction>(each);
    if (instruction && instruction->getParent() == &block && instruction->hasOneUse() &&
        (isa<BinaryOperator, UnaryOperator, IntrinsicInst>(instruction) || isSlow(instruction)) &&
        instruction->getType()->isFloatingPointTy())
      found.push_back(instruction);
  };
  add(value);
  for (size_t i = 0; i < found.size(); ++i)
    for_each(found[i]->operands(), add);
  return found;
}

bool branchAround(SelectInst& choice, bool side) {
  Value* slow = side ? choice.getTrueValue() : choice.getFalseValue();
  const SmallVector<Instruction*> computation = computationOf(slow, *choice.getParent());
  if (none_of(computation, isSlow))
    return false;
  BasicBlock* head = choice.getParent();
  Instruction* end = SplitBlockAndInsertIfThen(choice.getCondition(), choice.getIterator(), false);
  if (!side)
    cast<BranchInst>(head->getTerminator())->swapSuccessors();
  for (Instruction* instruction : reverse(computation))
    instruction->moveBefore(end->getIterator());
  PHINode* result = PHINode::Create(choice.getType(), 2, "", choice.getIterator());
  result->addIncoming(slow, end->getParent());
  result->addIncoming(side ? choice.getFalseValue() : choice.getTrueValue(), head);
  replaceInstruction(&choice, result);
  return true;
}

} // namespace

void branchAroundSlowChoices(Function& function) {
  bool hasChanged = false;
  for (Instruction* instruction : SmallVector<Instruction*>(make_pointer_range(instructions(function))))
    if (auto* choice = dyn_cast<SelectInst>(instruction))
      hasChanged |= branchAround(*choice, true) || branchAround(*choice, false);
  if (hasChanged)
    normalizeControlFlow(function);
}

} // namespace reamp::compiler
