#include "compiler/fast/jam.h"

#include "compiler/kernel/intrinsics.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace reamp::compiler::fast {
namespace {

bool isThreadIndex(const Value* value, unsigned axis) {
  return (opOf(value) == Op::GlobalId || opOf(value) == Op::LocalId) && selectorOf(value) == axis;
}

/// Blocks that are entered only by the branch that ends `before`, and left only for `after`.
struct Region {
  BasicBlock* before = nullptr;
  BasicBlock* after = nullptr;
  SetVector<BasicBlock*> blocks;
};

/// The smallest region that holds a branch.
std::optional<Region> regionAround(BasicBlock* branching, const DominatorTree& dominators,
                                   const PostDominatorTree& followers) {
  auto next = [&](BasicBlock* block) { return followers.getNode(block)->getIDom()->getBlock(); };
  Region region{branching, next(branching), {}};
  while (region.after) {
    region.blocks.clear();
    auto follow = [&](BasicBlock* from) {
      for (BasicBlock* to : successors(from))
        if (to != region.after)
          region.blocks.insert(to);
    };
    follow(region.before);
    BasicBlock* common = region.before;
    for (size_t i = 0; i < region.blocks.size(); ++i) {
      follow(region.blocks[i]);
      common =
          dominators.findNearestCommonDominator(common, dominators[region.blocks[i]]->getIDom()->getBlock());
    }
    if (common == region.before) {
      auto isOwn = [&](BasicBlock* from) { return from == common || region.blocks.contains(from); };
      bool isClosed =
          all_of(region.blocks, [&](BasicBlock* block) { return all_of(predecessors(block), isOwn); });
      return isClosed ? std::optional(region) : std::nullopt;
    }
    region.before = common;
    region.after = next(common) ? followers.findNearestCommonDominator(region.after, next(common)) : nullptr;
  }
  return std::nullopt;
}

class Jammer {
public:
  Jammer(Function& function, const Points& points)
      : function_(function), points_(points), divergence_(findDivergence(function)) {}

  bool run() {
    if (!findRegions())
      return false;
    for (Region& region : regions_)
      region.blocks.insert(splitOffBranch(region.before));
    for (Region& region : regions_)
      isolate(region);
    std::vector<Instruction*> outside;
    for (BasicBlock& block : function_)
      if (none_of(regions_, [&](const Region& region) { return region.blocks.contains(&block); }))
        append_range(outside, make_pointer_range(block));
    for (Instruction* instruction : outside)
      repeat(*instruction);
    for (const Region& region : regions_)
      repeat(region);
    connectCopies();
    return true;
  }

private:
  bool differs(const Value* value, unsigned axis) const {
    return points_.count[axis] > 1 && divergence_[axis].isVarying(value);
  }

  bool findRegions() {
    DominatorTree dominators(function_);
    PostDominatorTree followers(function_);
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function_)) {
      const Instruction* branch = block->getTerminator();
      if ((!differs(branch, 0) && !differs(branch, 1)) || any_of(regions_, [&](const Region& known) {
            return known.before == block || known.blocks.contains(block);
          }))
        continue;
      std::optional<Region> region = regionAround(block, dominators, followers);
      if (!region || !add(*region))
        return false;
    }
    return none_of(findOps(function_, {Op::Barrier}), [&](CallInst* barrier) {
      return any_of(regions_,
                    [&](const Region& region) { return region.blocks.contains(barrier->getParent()); });
    });
  }

  /// It takes the place of those inside it. Returns false if it only overlaps one.
  bool add(const Region& region) {
    auto contains = [&](BasicBlock* block) { return region.blocks.contains(block); };
    std::erase_if(regions_, [&](const Region& known) {
      return (known.before == region.before || contains(known.before)) && all_of(known.blocks, contains);
    });
    bool overlaps = any_of(regions_, [&](const Region& known) {
      return known.before == region.before || contains(known.before) ||
             known.blocks.contains(region.before) || any_of(known.blocks, contains);
    });
    regions_.push_back(region);
    return !overlaps;
  }

  static BasicBlock* splitOffBranch(BasicBlock* block) {
    return block->splitBasicBlock(block->getTerminator());
  }

  /// Gives the region a last block of its own.
  static void isolate(Region& region) {
    SetVector<BasicBlock*> ends;
    for (BasicBlock* from : predecessors(region.after))
      if (region.blocks.contains(from))
        ends.insert(from);
    region.blocks.insert(SplitBlockPredecessors(region.after, ends.getArrayRef(), ".joined"));
  }

  void repeat(Instruction& instruction) {
    const unsigned columns = points_.count[0];
    if (!differs(&instruction, 0) && !differs(&instruction, 1))
      return;
    SmallVector<Value*> copies{&instruction};
    IRBuilder<> builder(instruction.getNextNode());
    for (unsigned point = 1; point < points_.total(); ++point) {
      const unsigned place[] = {differs(&instruction, 0) ? point % columns : 0,
                                differs(&instruction, 1) ? point / columns : 0};
      if (const unsigned alike = place[1] * columns + place[0]; alike < point) {
        copies.push_back(copies[alike]);
      } else if (const unsigned axis = place[1] != 0; isThreadIndex(&instruction, axis)) {
        copies.push_back(
            builder.CreateAdd(&instruction, builder.getInt32(place[axis] * points_.spacing[axis])));
      } else {
        copies.push_back(builder.Insert(instruction.clone()));
        unconnected_.emplace_back(cast<Instruction>(copies.back()), point);
      }
    }
    copies_[&instruction] = copies;
  }

  void repeat(const Region& region) {
    for (BasicBlock* block : region.blocks) {
      copies_[block] = {block};
      for (Instruction& instruction : *block)
        copies_[&instruction] = {&instruction};
    }
    BasicBlock* first = region.before->getSingleSuccessor();
    BasicBlock* last = region.blocks.back();
    for (unsigned point = 1; point < points_.total(); ++point) {
      for (BasicBlock* block : region.blocks) {
        BasicBlock* copy =
            BasicBlock::Create(function_.getContext(), block->getName(), &function_, region.after);
        copies_[block].push_back(copy);
        for (Instruction& instruction : *block) {
          Instruction* own = instruction.clone();
          own->insertInto(copy, copy->end());
          copies_[&instruction].push_back(own);
          if (&instruction != last->getTerminator())
            inRegions_.emplace_back(own, point);
        }
      }
    }
    for (unsigned point = 1; point < points_.total(); ++point)
      copyOf(last, point - 1)->getTerminator()->setSuccessor(0, copyOf(first, point));
    lastCopies_[last] = copyOf(last, points_.total() - 1);
  }

  template <class T>
  T* copyOf(T* value, unsigned point) const {
    auto found = copies_.find(value);
    return found == copies_.end() ? value : cast<T>(found->second[point]);
  }

  void connectCopies() {
    for (auto [instruction, point] : concat<std::pair<Instruction*, unsigned>>(unconnected_, inRegions_))
      for (Use& operand : instruction->operands())
        operand = copyOf(operand.get(), point);
    for (auto [instruction, point] : inRegions_)
      if (auto* phi = dyn_cast<PHINode>(instruction))
        for (unsigned edge = 0; edge < phi->getNumIncomingValues(); ++edge)
          phi->setIncomingBlock(edge, copyOf(phi->getIncomingBlock(edge), point));
    for (const Region& region : regions_)
      region.after->replacePhiUsesWith(region.blocks.back(), lastCopies_.at(region.blocks.back()));
  }

  Function& function_;
  const Points& points_;
  std::array<Divergence, 2> divergence_;
  std::vector<Region> regions_;
  /// For each point. What has no entry serves them all.
  DenseMap<const Value*, SmallVector<Value*>> copies_;
  DenseMap<BasicBlock*, BasicBlock*> lastCopies_;
  /// Copies that still have the first point's operands.
  std::vector<std::pair<Instruction*, unsigned>> unconnected_;
  std::vector<std::pair<Instruction*, unsigned>> inRegions_;
};

} // namespace

std::array<Divergence, 2> findDivergence(Function& function) {
  const Sequence body = structureFunction(function);
  auto along = [&](unsigned axis) {
    return Divergence(
        body, [&](const Value* value) { return isThreadIndex(value, axis) || opOf(value) == Op::Atomic; });
  };
  return {along(0), along(1)};
}

bool canJam(const KernelForm& kernel) {
  bool can = findOps(*kernel.entry, {Op::Fence}).empty();
  forEachAccess(*kernel.entry, [&](CallInst& call, const Access& access) {
    can &=
        kernel.roots[access.root].kind != RootKind::Private && (access.op != Op::Atomic || call.use_empty());
  });
  return can;
}

bool jam(Function& function, const Points& points) {
  return points.total() == 1 || Jammer(function, points).run();
}

} // namespace reamp::compiler::fast
