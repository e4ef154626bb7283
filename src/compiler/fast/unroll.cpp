#include "compiler/fast/steps.h"
#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"
#include "compiler/lowering/function_analyses.h"
#include "compiler/lowering/unrolling.h"

#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace reamp::compiler::fast {
namespace {

constexpr unsigned kUsualCopies = 4;
// In instructions.
constexpr unsigned kTinyBody = 12;
constexpr unsigned kLargestBody = 200;

/// 1 unless it loads from a buffer, and so would gain.
unsigned copiesFor(const Loop& loop) {
  const unsigned size = sizeOf(loop);
  bool loads = false;
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& instruction : *block) {
      if (opOf(&instruction) == Op::Barrier)
        return 1;
      if (auto access = Access::of(&instruction))
        loads |= access->isInvariant && !access->limit;
    }
  }
  return loads ? std::bit_floor(
                     std::clamp(kLargestBody / size, 1U, size <= kTinyBody ? 2 * kUsualCopies : kUsualCopies))
               : 1;
}

bool askToUnroll(Function& function) {
  FunctionAnalyses analyses(function);
  bool hasAsked = false;
  for (Loop* loop : analyses.loops.getLoopsInPreorder()) {
    const unsigned copies = loop->isInnermost() && loop->getExitingBlock() ? copiesFor(*loop) : 1;
    if (copies > 1 && analyses.evolution.hasLoopInvariantBackedgeTakenCount(loop)) {
      addStringMetadataToLoop(loop, "llvm.loop.unroll.count", copies);
      hasAsked = true;
    }
  }
  return hasAsked;
}

} // namespace

bool unrollLoadingLoops(Function& function) {
  if (!askToUnroll(function))
    return false;
  runPasses(function, "loop-unroll<O3;no-peeling;runtime;full-unroll-max=0>");
  return true;
}

} // namespace reamp::compiler::fast
