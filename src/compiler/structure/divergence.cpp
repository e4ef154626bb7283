#include "compiler/structure/divergence.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace reamp::compiler {

using Kind = Statement::Kind;

/// One pass over the tree. Every finding only adds to the sets, so repeating it reaches a fixed point.
class Divergence::Walk {
public:
  Walk(Divergence& result, function_ref<bool(const Value*)> isSource)
      : result_(result), isSource_(isSource) {}

  /// The threads here are all those that entered the constructs from `open_[whole]` inwards.
  void visit(const Sequence& sequence, size_t whole) {
    for (const Statement& statement : sequence) {
      switch (statement.kind) {
      case Kind::Code:
        visitCode(*statement.block, whole);
        break;
      case Kind::If:
        for (const Sequence* arm : {&statement.body, &statement.otherwise})
          visit(*arm, result_.isDivergent(statement) ? open_.size() : whole);
        break;
      case Kind::Block:
        visitInside(statement, whole);
        if (result_.leaking_.contains(&statement))
          whole = open_.size();
        break;
      case Kind::Loop:
        visitInside(statement, result_.leaking_.contains(&statement) ? open_.size() : whole);
        break;
      default:
        visitJump(statement, whole);
      }
    }
  }

private:
  struct Construct {
    const Statement* statement = nullptr; ///< Null for the function.
    unsigned partialJumps = 0;
  };

  void visitCode(const BasicBlock& block, size_t whole) {
    if (whole > 0)
      result_.parted_.insert(&block);
    for (const Instruction& instruction : block)
      if (isSource_(&instruction) || (isa<PHINode>(instruction) && result_.isDivergentJoin(&block)) ||
          any_of(instruction.operands(), [&](const Value* operand) { return result_.isVarying(operand); }))
        result_.varying_.insert(&instruction);
  }

  void visitInside(const Statement& construct, size_t whole) {
    open_.push_back({&construct});
    visit(construct.body, whole);
    open_.pop_back();
  }

  size_t targetOf(const Statement& jump) const {
    for (size_t depth = open_.size() - 1; depth > 0; --depth)
      if (jumpsTo(jump, *open_[depth].statement))
        return depth;
    return 0;
  }

  void visitJump(const Statement& jump, size_t whole) {
    size_t target = targetOf(jump);
    if (target >= whole)
      return;
    result_.partial_.insert(&jump);
    bool leavesAtDifferentTimes = false;
    for (size_t depth = target + 1; depth < whole; ++depth) {
      result_.leaking_.insert(open_[depth].statement);
      leavesAtDifferentTimes |= open_[depth].statement->kind == Kind::Loop;
    }
    if (target == 0)
      return;
    result_.collecting_.insert(open_[target].statement);
    if (++open_[target].partialJumps > 1 || leavesAtDifferentTimes)
      result_.joins_.insert(jump.block);
  }

  Divergence& result_;
  function_ref<bool(const Value*)> isSource_;
  std::vector<Construct> open_{1};
};

Divergence::Divergence(const Sequence& body, function_ref<bool(const Value*)> isSource) {
  for (const Argument& argument : body.front().block->getParent()->args())
    if (isSource(&argument))
      varying_.insert(&argument);
  auto findings = [&] { return varying_.size() + leaking_.size() + joins_.size(); };
  for (size_t before = SIZE_MAX; before != findings();) {
    before = findings();
    Walk(*this, isSource).visit(body, 0);
  }
}

bool Divergence::isDivergent(const Statement& choice) const {
  return isVarying(cast<BranchInst>(choice.block->getTerminator())->getCondition());
}

} // namespace reamp::compiler
