#pragma once

#include "compiler/fast/launch_steps.h"
#include "compiler/fast/polynomial.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstrTypes.h>

namespace reamp::compiler::fast {

/// Finds the values that are linear in the thread's position, in loop counters and in other numbers of a
/// small range, and records conditions on them. It holds while the function's control flow is unchanged.
class LinearValues {
public:
  LinearValues(llvm::Function& function, image::InteriorRules& rules);

  /// Nothing unless the runtime can find the value's range.
  std::optional<Polynomial> of(llvm::Value* value);

  /// The same value as far as a block is concerned. There, a test such as `t.local[0] < 2` may have left the
  /// thread's index a smaller range.
  Polynomial within(const llvm::BasicBlock& block, Polynomial polynomial);

  bool isFixedAtLaunch(llvm::Value* value) { return steps_.canCompute(value); }
  /// The atoms that are not.
  llvm::SmallVector<unsigned> variablesOf(const Polynomial& polynomial);
  /// The axis whose position an atom is.
  std::optional<unsigned> axisOf(unsigned atom) const;

  /// Limits the interior to where `polynomial PREDICATE bound` holds. The predicate is an order.
  void require(const Polynomial& polynomial, llvm::CmpInst::Predicate predicate, llvm::Value* bound);
  /// The same for `index < limit`, unsigned, but only in the iterations that really reach `block`.
  void requireInRange(const Polynomial& index, llvm::Value* limit, const llvm::BasicBlock& block);

  Polynomials polynomials;
  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;

private:
  /// An atom that goes from 0 until `rising` reaches `limit`.
  struct Range {
    Polynomial rising;
    Polynomial limit;
    bool runsAtLimit = false;
    bool isUnsigned = false;
    bool stopsAtEqual = false;
    uint32_t variable = 0; ///< Its number in the rules, once it has one.
  };

  std::optional<Polynomial> explainInduction(llvm::Value* value);
  void narrowBy(llvm::Value* condition, Polynomial& polynomial);
  bool hasRange(unsigned atom);
  bool isLinearBesides(const Polynomial& polynomial, std::optional<unsigned> counter);
  std::optional<Range> rangeOfCounter(unsigned counter, const llvm::Loop& loop);
  std::optional<Range> rangeByExit(unsigned counter, const llvm::Loop& loop, llvm::BasicBlock& exiting);

  uint32_t variableOf(unsigned atom);
  image::LinearSum sumOf(const Polynomial& polynomial);
  void add(const Polynomial& polynomial, image::Condition::Relation relation, uint32_t bound,
           bool isUnsigned);

  image::InteriorRules& rules_;
  LaunchSteps steps_;
  std::map<unsigned, std::optional<Range>> ranges_;
};

} // namespace reamp::compiler::fast
