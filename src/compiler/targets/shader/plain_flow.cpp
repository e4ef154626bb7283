#include "compiler/targets/shader/plain_flow.h"

#include "compiler/structure/statement.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

using Kind = Step::Kind;
using Labels = SmallSetVector<BasicBlock*, 4>;

bool endsInJump(const Steps& steps) {
  return !steps.empty() && is_contained({Kind::Break, Kind::Return}, steps.back().kind);
}

bool onlyReturns(const BasicBlock* block) {
  return block->size() == 1 && isa<ReturnInst>(block->front()) && block->front().getNumOperands() == 0;
}

bool computesOrUsesValues(const BasicBlock* block) {
  const Instruction& first = *block->getFirstNonPHIIt();
  const auto* branch = dyn_cast<BranchInst>(&first);
  return branch ? branch->isConditional() : !onlyReturns(block);
}

void append(Steps& steps, Steps more) {
  std::ranges::move(more, std::back_inserter(steps));
}

class Flattener {
public:
  /// Falling off the end leads to the label `next`. Returns the other labels for which control may fall off
  /// the end, with their flags set.
  Labels lower(Steps& steps, ArrayRef<Statement> sequence, BasicBlock* next) {
    for (; sequence.front().kind == Statement::Kind::Code; sequence = sequence.drop_front())
      if (computesOrUsesValues(sequence.front().block))
        steps.push_back({Kind::Code, sequence.front().block});
    const Statement& statement = sequence.front();
    switch (statement.kind) {
    case Statement::Kind::Block:
      return lowerBlock(steps, statement, sequence.drop_front(), next);
    case Statement::Kind::If:
      return lowerIf(steps, statement, next);
    case Statement::Kind::Loop:
      return lowerLoop(steps, statement, next);
    case Statement::Kind::Return:
      if (!onlyReturns(statement.block) || next)
        steps.push_back({Kind::Return, statement.block});
      return {};
    default:
      return lowerJump(steps, statement.from, statement.block, next);
    }
  }

private:
  struct OpenLoop {
    BasicBlock* header = nullptr;
    BasicBlock* next = nullptr;
    Labels flaggedExits;
  };

  unsigned flagOf(BasicBlock* label) { return flags_.try_emplace(label, flags_.size()).first->second; }

  Step testFlags(const Labels& labels, bool isNegated, Steps body) {
    Step test{.kind = Kind::If, .isNegated = isNegated, .body = std::move(body)};
    for (BasicBlock* label : labels)
      test.flags.push_back(flagOf(label));
    return test;
  }

  static void addEdge(Steps& steps, BasicBlock* from, BasicBlock* to) {
    if (!to->phis().empty())
      steps.push_back({Kind::Edge, to, from});
  }

  Labels lowerBlock(Steps& steps, const Statement& block, ArrayRef<Statement> rest, BasicBlock* next) {
    BasicBlock* label = block.block;
    // Most of a loop's exits only lead on, and then need neither a place nor a flag.
    if (label->size() == 1 && rest.size() == 2 && rest.back().kind == Statement::Kind::Break) {
      forwarded_[label] = rest.back().block;
      return lower(steps, block.body, next);
    }

    loopsAround_[label] = loops_.size();
    Steps body;
    Labels passing = lower(body, block.body, label);
    if (flags_.contains(label))
      steps.push_back({.kind = Kind::DeclareFlag, .flags = {flagOf(label)}});
    append(steps, std::move(body));
    if (passing.empty())
      return lower(steps, rest, next);

    Steps guarded;
    Labels pending = lower(guarded, rest, next);
    steps.push_back(testFlags(passing, true, std::move(guarded)));
    pending.insert_range(passing);
    pending.remove(next);
    return pending;
  }

  Labels lowerIf(Steps& steps, const Statement& statement, BasicBlock* next) {
    Step choice{Kind::If, statement.block};
    Labels pending = lower(choice.body, statement.body, next);
    pending.insert_range(lower(choice.otherwise, statement.otherwise, next));
    if (choice.body.empty() || (endsInJump(choice.otherwise) &&
                                (!endsInJump(choice.body) || choice.otherwise.size() < choice.body.size()))) {
      std::swap(choice.body, choice.otherwise);
      choice.isNegated = true;
    }
    Steps following = endsInJump(choice.body) ? std::exchange(choice.otherwise, {}) : Steps();
    steps.push_back(std::move(choice));
    append(steps, std::move(following));
    return pending;
  }

  Labels lowerLoop(Steps& steps, const Statement& statement, BasicBlock* next) {
    addEdge(steps, statement.from, statement.block);
    loops_.push_back({statement.block, next, {}});
    Step loop{Kind::Loop};
    lower(loop.body, statement.body, statement.block);
    steps.push_back(std::move(loop));

    Labels pending;
    Labels farther;
    for (BasicBlock* label : loops_.pop_back_val().flaggedExits)
      (isOutsideLoop(label) ? farther : pending).insert(label);
    if (farther.empty())
      return pending;
    steps.push_back(testFlags(farther, false, {{Kind::Break}}));
    for (BasicBlock* label : farther)
      if (label != loops_.back().next)
        loops_.back().flaggedExits.insert(label);
    return pending;
  }

  bool isOutsideLoop(BasicBlock* label) const { return loopsAround_.lookup(label) < loops_.size(); }

  Labels lowerJump(Steps& steps, BasicBlock* from, BasicBlock* label, BasicBlock* next) {
    addEdge(steps, from, label);
    if (BasicBlock* target = forwarded_.lookup(label))
      return lowerJump(steps, label, target, next);
    if (label == next)
      return {};
    if (onlyReturns(label)) {
      steps.push_back({Kind::Return, label});
      return {};
    }
    if (!loops_.empty() && label == loops_.back().header)
      reportFatalInternalError("a loop goes back from elsewhere than its end");

    bool leavesLoop = isOutsideLoop(label);
    bool needsFlag = !leavesLoop || label != loops_.back().next;
    if (needsFlag)
      steps.push_back({.kind = Kind::SetFlag, .flags = {flagOf(label)}});
    if (!leavesLoop)
      return {&label, &label + 1};
    if (needsFlag)
      loops_.back().flaggedExits.insert(label);
    steps.push_back({Kind::Break});
    return {};
  }

  SmallVector<OpenLoop> loops_;
  DenseMap<BasicBlock*, unsigned> loopsAround_;
  DenseMap<BasicBlock*, unsigned> flags_;
  DenseMap<BasicBlock*, BasicBlock*> forwarded_;
};

} // namespace

Steps plainFlowOf(Function& function) {
  Sequence body = structureFunction(function);
  // A variable keeps its last value after a loop, so LCSSA's phis only hide which exits are empty.
  for (BasicBlock& block : function)
    if (block.hasNPredecessors(1))
      FoldSingleEntryPHINodes(&block);
  Steps steps;
  Flattener().lower(steps, body, nullptr);
  return steps;
}

unsigned depthOf(const Steps& steps) {
  unsigned depth = 0;
  for (const Step& step : steps)
    depth = std::max({depth, 1 + depthOf(step.body), 1 + depthOf(step.otherwise)});
  return depth;
}

} // namespace reamp::compiler::shader
