#include "compiler/lowering/unrolling.h"

#include "compiler/kernel/passes.h"
#include "compiler/lowering/function_analyses.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

// The unrolled size, in instructions.
constexpr uint64_t kBudgetForLocalArrays = 2500;
constexpr uint64_t kBudgetForStraightCode = 800;
constexpr uint64_t kBudgetForBranches = 300;

/// The count of the exit that is taken first, or 0 if none has a constant one.
uint64_t tripCount(const Loop& loop, ScalarEvolution& evolution) {
  SmallVector<BasicBlock*> exiting;
  loop.getExitingBlocks(exiting);
  uint64_t least = 0;
  for (BasicBlock* block : exiting)
    if (uint64_t count = evolution.getSmallConstantTripCount(&loop, block);
        count && (!least || count < least))
      least = count;
  return least;
}

bool indexesLocalArray(const Instruction& instruction, ScalarEvolution& evolution, const Loop& loop) {
  const auto* address = dyn_cast<GetElementPtrInst>(&instruction);
  return address && isa<AllocaInst>(getUnderlyingObject(address)) &&
         !evolution.isLoopInvariant(evolution.getSCEV(const_cast<GetElementPtrInst*>(address)), &loop);
}

bool isWorthUnrolling(const Loop& loop, ScalarEvolution& evolution) {
  uint64_t count = tripCount(loop, evolution);
  if (count == 0 || !loop.isInnermost())
    return false;
  uint64_t budget =
      loop.getNumBlocks() <= 2 && loop.getExitingBlock() ? kBudgetForStraightCode : kBudgetForBranches;
  for (const BasicBlock* block : loop.blocks())
    if (any_of(*block, [&](const Instruction& each) { return indexesLocalArray(each, evolution, loop); }))
      budget = kBudgetForLocalArrays;
  return sizeOf(loop) * count <= budget;
}

} // namespace

unsigned sizeOf(const Loop& loop) {
  unsigned size = 0;
  for (const BasicBlock* block : loop.blocks())
    size += block->size();
  return size;
}

bool unrollShortLoops(Function& function) {
  runPasses(function, "loop-simplify");
  bool anyMarked = false;
  {
    FunctionAnalyses analyses(function);
    for (Loop* loop : analyses.loops.getLoopsInPreorder()) {
      // A loop that is marked already is one that LLVM refused.
      if (findOptionMDForLoop(loop, "llvm.loop.unroll.full") || !isWorthUnrolling(*loop, analyses.evolution))
        continue;
      addStringMetadataToLoop(loop, "llvm.loop.unroll.full");
      anyMarked = true;
    }
  }
  if (anyMarked)
    runPasses(function, "loop-unroll<no-partial;no-peeling;no-runtime;no-upperbound>");
  return anyMarked;
}

} // namespace reamp::compiler
