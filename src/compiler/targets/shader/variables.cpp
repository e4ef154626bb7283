#include "compiler/targets/shader/variables.h"

#include "compiler/targets/shader/shader_form.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

/// Of operations in one expression, which keeps a line readable.
constexpr unsigned kLargestExpression = 5;

/// Numbers the steps in the order of the text.
class Positions {
public:
  explicit Positions(const Steps& steps) { visit(steps); }

  bool isVisibleAt(const Instruction& value, const Use& use) const {
    const auto* user = cast<Instruction>(use.getUser());
    const auto* phi = dyn_cast<PHINode>(user);
    unsigned position =
        phi ? edges_.lookup({phi->getIncomingBlock(use), phi->getParent()}) : code_.lookup(user->getParent());
    return position <= scopeEnds_.lookup(value.getParent());
  }

private:
  void visit(const Steps& steps) {
    for (const Step& step : steps) {
      ++position_;
      if (step.kind == Step::Kind::Code)
        code_[step.block] = position_;
      if (step.kind == Step::Kind::Edge)
        edges_[{step.from, step.block}] = position_;
      visit(step.body);
      visit(step.otherwise);
    }
    for (const Step& step : steps)
      if (step.kind == Step::Kind::Code)
        scopeEnds_[step.block] = position_;
  }

  unsigned position_ = 0;
  DenseMap<const BasicBlock*, unsigned> code_;
  DenseMap<const BasicBlock*, unsigned> scopeEnds_;
  DenseMap<std::pair<const BasicBlock*, const BasicBlock*>, unsigned> edges_;
};

/// glslang makes a branch of `?:`, `&&` and `||` unless what they may skip is a variable or a constant.
bool maySkip(const Use& use) {
  const User* user = use.getUser();
  bool isLazy = isa<SelectInst>(user) || (isa<BinaryOperator>(user) && user->getType()->isIntegerTy(1));
  return isLazy && use.getOperandNo() > 0;
}

bool canStandInItsUser(const Instruction& instruction) {
  if (!instruction.hasOneUse() || isa<PHINode>(instruction) || instruction.mayReadOrWriteMemory())
    return false;
  const Use& use = *instruction.use_begin();
  const auto* user = cast<Instruction>(use.getUser());
  return user->getParent() == instruction.getParent() && !isa<PHINode>(user) && !maySkip(use);
}

} // namespace

Variables::Variables(const Function& function, const Steps& steps) {
  for (const Argument& argument : function.args())
    numbers_.try_emplace(&argument, numbers_.size());

  Positions positions(steps);
  DenseMap<const Value*, unsigned> inlinedSizes;
  for (const BasicBlock* block : ReversePostOrderTraversal<const Function*>(&function)) {
    for (const Instruction& instruction : *block) {
      if (instruction.use_empty())
        continue;
      unsigned size = 1;
      for (const Value* operand : instruction.operands())
        size += inlinedSizes.lookup(operand);
      if (size < kLargestExpression && canStandInItsUser(instruction)) {
        inlinedSizes[&instruction] = size;
        continue;
      }
      numbers_.try_emplace(&instruction, numbers_.size());
      if (isa<PHINode>(instruction) || !all_of(instruction.uses(), [&](const Use& use) {
            return positions.isVisibleAt(instruction, use);
          }))
        early_.insert(&instruction);
    }
  }
}

std::string Variables::nameOf(const Value* value) const {
  auto number = numbers_.find(value);
  return number == numbers_.end() ? "" : "v" + std::to_string(number->second);
}

} // namespace reamp::compiler::shader
