#pragma once

#include "compiler/structure/statement.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class Value;
}

namespace reamp::compiler {

/// Finds what may differ within a set of threads that run a statement tree together, such as the lanes of
/// a vector or the threads of a tile. It works on the tree, not the graph, so that it answers for exactly
/// the places where code made from the tree lets threads part and meet.
class Divergence {
public:
  /// `isSource` names the values, arguments included, that differ even when their operands do not.
  Divergence(const Sequence& body, llvm::function_ref<bool(const llvm::Value*)> isSource);

  bool isVarying(const llvm::Value* value) const { return varying_.contains(value); }

  /// Whether an If may send its threads both ways.
  bool isDivergent(const Statement& choice) const;

  /// Whether a jump may take only some of the threads that entered its Block, iteration or function.
  bool isPartial(const Statement& jump) const { return partial_.contains(&jump); }

  /// Whether some partial jump goes to this Block or Loop, so that threads may wait at its end.
  bool collectsThreads(const Statement& construct) const { return collecting_.contains(&construct); }

  /// Whether some of the threads that entered a Block or an iteration may jump past its end.
  bool losesThreads(const Statement& construct) const { return leaking_.contains(&construct); }

  /// Whether threads may reach a label by different edges, or in different iterations.
  bool isDivergentJoin(const llvm::BasicBlock* label) const { return joins_.contains(label); }

  /// Whether all the threads reach a block together, or none does.
  bool isConvergent(const llvm::BasicBlock* block) const { return !parted_.contains(block); }

private:
  class Walk;

  llvm::DenseSet<const llvm::Value*> varying_;
  llvm::DenseSet<const Statement*> partial_;
  llvm::DenseSet<const Statement*> collecting_;
  llvm::DenseSet<const Statement*> leaking_;
  llvm::DenseSet<const llvm::BasicBlock*> joins_;
  llvm::DenseSet<const llvm::BasicBlock*> parted_;
};

} // namespace reamp::compiler
