#include "compiler/structure/warps.h"

#include "compiler/kernel/intrinsics.h"
#include "compiler/structure/divergence.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

class WarpEmulator {
public:
  explicit WarpEmulator(KernelForm& kernel) : kernel_(kernel), builder_(kernel.entry->getContext()) {}

  void replace(CallInst& call) {
    builder_.SetInsertPoint(&call);
    Value* result = builder_.getInt32(0);
    if (selectorOf(&call) == image::Site::Shuffle)
      result = shuffle(call.getArgOperand(2), call.getArgOperand(3));
    else if (selectorOf(&call) == image::Site::Ballot)
      result = ballot(call.getArgOperand(1), call.getArgOperand(2));
    else
      meet(FenceTile | FenceGlobal);
    replaceInstruction(&call, result);
  }

  /// Otherwise a thread in the next iteration would count as earlier than one at the end of this.
  void endIterationsTogether() {
    const DominatorTree dominators(*kernel_.entry);
    const LoopInfo loops(dominators);
    SetVector<Loop*> around;
    for (CallInst* barrier : findOps(*kernel_.entry, {Op::Barrier}))
      for (Loop* loop = loops.getLoopFor(barrier->getParent()); loop && (selectorOf(barrier) & AmongWarp);
           loop = loop->getParentLoop())
        around.insert(loop);
    for (Loop* loop : around) {
      builder_.SetInsertPoint(loop->getLoopLatch()->getTerminator());
      meet(0);
    }
  }

private:
  void meet(unsigned fences = FenceTile) {
    emitOp(builder_, Op::Barrier, builder_.getVoidTy(), fences | AmongWarp);
  }

  Value* placeInTile() {
    Value* place = builder_.getInt32(0);
    for (unsigned axis : {2, 1, 0})
      place = builder_.CreateAdd(builder_.CreateMul(place, emitTileSize(builder_, kernel_.image, axis)),
                                 emitOp(builder_, Op::LocalId, builder_.getInt32Ty(), axis));
    return place;
  }

  Access addWords(const char* name, unsigned count) {
    kernel_.roots.push_back({RootKind::Tile, name, count * 4, ""});
    return {
        .type = builder_.getInt32Ty(), .root = static_cast<unsigned>(kernel_.roots.size() - 1), .scale = 4};
  }

  Value* emit(Access words, Op op, Value* index, Value* value = nullptr) {
    words.op = op;
    words.index = index;
    words.value = value;
    words.atomic = AtomicKind::Or;
    return words.emit(builder_);
  }

  Value* shuffle(Value* value, Value* lane) {
    if (exchange_.root == 0)
      exchange_ = addWords("exchange", alignTo(kernel_.tileThreads(), image::kWarpSize));
    emit(exchange_, Op::Store, placeInTile(), value);
    meet();
    Value* warp = builder_.CreateAnd(placeInTile(), ~(image::kWarpSize - 1));
    Value* taken =
        emit(exchange_, Op::Load, builder_.CreateAdd(warp, builder_.CreateAnd(lane, image::kWarpSize - 1)));
    meet();
    return taken;
  }

  /// Each has its own words, which threads that arrive early may clear while others vote elsewhere.
  Value* ballot(Value* mask, Value* vote) {
    const Access votes = addWords("votes", divideCeil(kernel_.tileThreads(), image::kWarpSize));
    auto warp = [&] { return builder_.CreateLShr(placeInTile(), Log2_32(image::kWarpSize)); };
    emit(votes, Op::Store, warp(), builder_.getInt32(0));
    meet();
    Value* bit = builder_.CreateZExt(builder_.CreateIsNotNull(vote), builder_.getInt32Ty());
    emit(votes, Op::Atomic, warp(),
         builder_.CreateShl(bit, builder_.CreateAnd(placeInTile(), image::kWarpSize - 1)));
    meet();
    Value* all = emit(votes, Op::Load, warp());
    meet();
    return builder_.CreateSelect(builder_.CreateIsNull(mask), all, builder_.CreateAnd(all, mask));
  }

  KernelForm& kernel_;
  IRBuilder<> builder_;
  Access exchange_;
};

} // namespace

bool staysInStep(const KernelForm& kernel) {
  const KernelForm copy = kernel.clone();
  const Sequence body = structureFunction(*copy.entry);
  const Divergence inTile(body, [&](const Value* value) {
    const Op op = opOf(value);
    return op == Op::LocalId || op == Op::Atomic ||
           (op == Op::Load && kernel.roots[selectorOf(value)].kind == RootKind::Private);
  });
  return all_of(findOps(*copy.entry, {Op::Barrier}),
                [&](const CallInst* barrier) { return inTile.isConvergent(barrier->getParent()); });
}

void emulateWarps(KernelForm& kernel) {
  const std::vector<CallInst*> operations = findOps(*kernel.entry, {Op::Warp});
  WarpEmulator emulator(kernel);
  for (CallInst* operation : operations)
    emulator.replace(*operation);
  if (!operations.empty() && !staysInStep(kernel))
    emulator.endIterationsTogether();
}

} // namespace reamp::compiler
