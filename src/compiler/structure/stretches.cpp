#include "compiler/structure/stretches.h"

#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"
#include "compiler/structure/statement.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

/// A barrier, as the edge from a block that only keeps values to one that only restores them.
struct Cut {
  BasicBlock* before = nullptr;
  BasicBlock* after = nullptr;
  MapVector<Instruction*, Instruction*> restored;
};

BasicBlock* blockOfUse(const Use& use) {
  auto* phi = dyn_cast<PHINode>(use.getUser());
  return phi ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent();
}

SmallPtrSet<BasicBlock*, 16> blocksEnteredAlive(Instruction& value) {
  SmallPtrSet<BasicBlock*, 16> alive;
  SmallVector<BasicBlock*> pending(map_range(value.uses(), blockOfUse));
  while (!pending.empty()) {
    BasicBlock* block = pending.pop_back_val();
    if (block != value.getParent() && alive.insert(block).second)
      append_range(pending, predecessors(block));
  }
  return alive;
}

void keep(Instruction* position, unsigned number, Value* value) {
  IRBuilder<> builder(position);
  emitOp(builder, Op::Keep, builder.getVoidTy(), number, value);
}

void collectBarriers(const Sequence& sequence, std::array<std::vector<CallInst*>, 2>& found) {
  for (const Statement& statement : sequence) {
    if (statement.kind == Statement::Kind::Code)
      for (Instruction& instruction : *statement.block)
        if (opOf(&instruction) == Op::Barrier)
          found[(selectorOf(&instruction) & AmongWarp) == 0].push_back(cast<CallInst>(&instruction));
    collectBarriers(statement.body, found);
    collectBarriers(statement.otherwise, found);
  }
}

/// Those of warps come first, and each kind is in the order of the program.
std::vector<CallInst*> barriersInOrder(Function& function) {
  std::array<std::vector<CallInst*>, 2> found;
  collectBarriers(structureFunction(function), found);
  append_range(found[0], found[1]);
  return found[0];
}

class Splitter {
public:
  Splitter(Function& function, function_ref<bool(const Instruction&)> recompute)
      : function_(function), recompute_(recompute) {}

  Stretches split() {
    cutAtBarriers();
    restoreLiveValues();
    useRestoredValues();
    result_.functions.push_back(extractStretch(&function_.getEntryBlock()));
    for (const Cut& cut : cuts_)
      result_.functions.push_back(extractStretch(cut.after));
    return std::move(result_);
  }

private:
  void cutAtBarriers() {
    Type* numberType = Type::getInt32Ty(function_.getContext());
    for (CallInst* barrier : barriersInOrder(function_)) {
      BasicBlock* before = barrier->getParent()->splitBasicBlock(barrier, "barrier");
      BasicBlock* after = before->splitBasicBlock(barrier, "resume");
      after->splitBasicBlock(barrier);
      barrier->eraseFromParent();
      cuts_.push_back({before, after, {}});
      keep(before->getTerminator(), kNextStretch, ConstantInt::get(numberType, cuts_.size()));
    }
    for (BasicBlock& block : function_)
      if (isa<ReturnInst>(block.getTerminator()))
        keep(block.getTerminator(), kNextStretch, ConstantInt::get(numberType, kNoStretch));
  }

  void restoreLiveValues() {
    std::vector<std::pair<Cut*, Instruction*>> crossings;
    for (Instruction& value : instructions(function_)) {
      auto alive = blocksEnteredAlive(value);
      for (Cut& cut : cuts_)
        if (alive.contains(cut.after))
          crossings.emplace_back(&cut, &value);
    }
    for (auto [cut, value] : crossings)
      restore(*cut, value);
  }

  Instruction* restore(Cut& cut, Instruction* value) {
    if (Instruction* known = cut.restored.lookup(value))
      return known;
    IRBuilder<> builder(cut.after->getTerminator());
    Instruction* restored = nullptr;
    if (recompute_(*value)) {
      restored = value->clone();
      for (Use& operand : restored->operands())
        if (auto* instruction = dyn_cast<Instruction>(operand))
          operand = restore(cut, instruction);
      builder.Insert(restored);
    } else {
      auto [entry, isNew] = numbers_.try_emplace(value, result_.kept.size());
      if (isNew)
        result_.kept.push_back(value);
      keep(cut.before->getTerminator(), entry->second, value);
      restored = emitOp(builder, Op::Recall, value->getType(), entry->second);
    }
    return cut.restored[value] = restored;
  }

  /// Afterwards no value is alive across a cut.
  void useRestoredValues() {
    SmallSetVector<Instruction*, 32> crossing;
    for (const Cut& cut : cuts_)
      crossing.insert_range(make_first_range(cut.restored));
    for (Instruction* value : crossing) {
      SSAUpdater updater;
      updater.Initialize(value->getType(), value->getName());
      updater.AddAvailableValue(value->getParent(), value);
      for (const Cut& cut : cuts_)
        if (Instruction* restored = cut.restored.lookup(value))
          updater.AddAvailableValue(cut.after, restored);
      for (Use* use : SmallVector<Use*>(make_pointer_range(value->uses())))
        if (blockOfUse(*use) != value->getParent())
          updater.RewriteUse(*use);
    }
  }

  Function* extractStretch(BasicBlock* start) {
    auto* stretch = Function::Create(function_.getFunctionType(), Function::InternalLinkage,
                                     "stretch" + Twine(result_.functions.size()), function_.getParent());
    SmallSetVector<BasicBlock*, 16> blocks;
    blocks.insert(start);
    for (size_t next = 0; next < blocks.size(); ++next)
      if (!endsStretch(blocks[next]))
        blocks.insert_range(successors(blocks[next]));

    auto& following = result_.successors.emplace_back();
    for (auto [number, cut] : enumerate(cuts_))
      if (blocks.contains(cut.before))
        following.push_back(number + 1);

    ValueToValueMapTy copies;
    for (BasicBlock* block : blocks) {
      BasicBlock* copy = CloneBasicBlock(block, copies, "", stretch);
      copies[block] = copy;
      for (PHINode& phi : copy->phis())
        phi.removeIncomingValueIf(
            [&](unsigned edge) { return !blocks.contains(phi.getIncomingBlock(edge)); });
      if (endsStretch(block)) {
        copy->getTerminator()->eraseFromParent();
        ReturnInst::Create(function_.getContext(), copy);
      }
    }
    for (Instruction& instruction : instructions(*stretch))
      RemapInstruction(&instruction, copies, RF_NoModuleLevelChanges);
    tidy(*stretch);
    return stretch;
  }

  bool endsStretch(const BasicBlock* block) const {
    return any_of(cuts_, [&](const Cut& cut) { return cut.before == block; });
  }

  static void tidy(Function& stretch) {
    runPasses(stretch, "instsimplify,simplifycfg");
    for (CallInst* keep : findOps(stretch, {Op::Keep})) {
      Value* value = keep->getArgOperand(1);
      if (opOf(value) == Op::Recall && selectorOf(value) == selectorOf(keep))
        keep->eraseFromParent();
    }
    runPasses(stretch, "adce");
    normalizeControlFlow(stretch);
  }

  Function& function_;
  function_ref<bool(const Instruction&)> recompute_;
  std::vector<Cut> cuts_;
  DenseMap<Instruction*, unsigned> numbers_;
  Stretches result_{{}, {}, {nullptr}};
};

} // namespace

Stretches splitAtBarriers(Function& function, function_ref<bool(const Instruction&)> recompute) {
  return Splitter(function, recompute).split();
}

} // namespace reamp::compiler
