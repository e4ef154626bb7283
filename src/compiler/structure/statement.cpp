#include "compiler/structure/statement.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

using Kind = Statement::Kind;

class Structurer {
public:
  explicit Structurer(Function& function) : dominators_(function), loops_(dominators_) {
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function))
      if (!block->isEntryBlock())
        place(block);
  }

  /// Appends `block` and all that it dominates, apart from what belongs after an enclosing loop.
  void appendTree(Sequence& sequence, BasicBlock* block) {
    auto appendOwn = [&](Sequence& inner) {
      inner.push_back({.kind = Kind::Code, .block = block, .body = {}, .otherwise = {}});
      appendLabelled(inner, labelsAfterBranch_[block],
                     [&](Sequence& last) { appendTerminator(last, block); });
    };
    if (!loops_.isLoopHeader(block))
      return appendOwn(sequence);
    appendLabelled(sequence, labelsAfterLoop_[block], [&](Sequence& inner) {
      appendOwn(add(inner, Kind::Loop, block, loops_.getLoopFor(block)->getLoopPreheader()).body);
    });
  }

private:
  /// A label is a block that is reached by Break: one where paths meet, or a loop's exit.
  void place(BasicBlock* block) {
    BasicBlock* dominator = dominators_[block]->getIDom()->getBlock();
    Loop* left = nullptr;
    for (Loop* loop = loops_.getLoopFor(dominator); loop && !loop->contains(block);
         loop = loop->getParentLoop())
      left = loop;
    bool isHeader = loops_.isLoopHeader(block);
    if (!left && (isHeader || block->hasNPredecessors(1))) {
      if (!isHeader)
        FoldSingleEntryPHINodes(block);
      return;
    }
    labels_.insert(block);
    (left ? labelsAfterLoop_[left->getHeader()] : labelsAfterBranch_[dominator]).push_back(block);
  }

  static Statement& add(Sequence& sequence, Kind kind, BasicBlock* block, BasicBlock* from = nullptr) {
    return sequence.emplace_back(Statement{kind, block, from, {}, {}});
  }

  /// `labels` are in topological order, so the last gets the outermost Block.
  void appendLabelled(Sequence& sequence, std::vector<BasicBlock*> labels,
                      function_ref<void(Sequence&)> core) {
    if (labels.empty())
      return core(sequence);
    BasicBlock* label = labels.back();
    labels.pop_back();
    appendLabelled(add(sequence, Kind::Block, label).body, std::move(labels), core);
    appendTree(sequence, label);
  }

  void appendTerminator(Sequence& sequence, BasicBlock* block) {
    auto* branch = dyn_cast<BranchInst>(block->getTerminator());
    if (!branch) {
      add(sequence, Kind::Return, block);
    } else if (branch->isUnconditional()) {
      appendEdge(sequence, block, branch->getSuccessor(0));
    } else {
      Statement& choice = add(sequence, Kind::If, block);
      appendEdge(choice.body, block, branch->getSuccessor(0));
      appendEdge(choice.otherwise, block, branch->getSuccessor(1));
    }
  }

  void appendEdge(Sequence& sequence, BasicBlock* from, BasicBlock* to) {
    if (dominators_.dominates(to, from))
      add(sequence, Kind::Continue, to, from);
    else if (labels_.contains(to))
      add(sequence, Kind::Break, to, from);
    else
      appendTree(sequence, to);
  }

  DominatorTree dominators_;
  LoopInfo loops_;
  SmallPtrSet<BasicBlock*, 16> labels_;
  DenseMap<BasicBlock*, std::vector<BasicBlock*>> labelsAfterBranch_;
  DenseMap<BasicBlock*, std::vector<BasicBlock*>> labelsAfterLoop_;
};

} // namespace

Sequence structureFunction(Function& function) {
  Sequence body;
  Structurer(function).appendTree(body, &function.getEntryBlock());
  return body;
}

} // namespace reamp::compiler
