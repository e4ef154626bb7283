#include "compiler/targets/shader/steps.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

bool ordersBuffers(const Instruction& instruction, Op op) {
  return opOf(&instruction) == op && (selectorOf(&instruction) & FenceGlobal) != 0;
}

/// What some code may do to buffers.
struct BufferUse {
  bool reads = false;
  bool writes = false;

  void add(const Instruction& instruction, const KernelForm& kernel) {
    if (auto access = Access::of(&instruction); access && kernel.roots[access->root].kind == RootKind::Slot)
      (access->op == Op::Load ? reads : writes) = true;
  }
};

BufferUse useBefore(CallInst& fence, const KernelForm& kernel) {
  BufferUse use;
  for (const Instruction& instruction : make_range(fence.getParent()->begin(), fence.getIterator()))
    use.add(instruction, kernel);
  df_iterator_default_set<BasicBlock*> seen;
  for (BasicBlock* predecessor : predecessors(fence.getParent()))
    for (BasicBlock* earlier : inverse_depth_first_ext(predecessor, seen))
      for (const Instruction& instruction : *earlier)
        use.add(instruction, kernel);
  return use;
}

/// Up to the next barriers that order buffers.
BufferUse useAfter(CallInst& barrier, const KernelForm& kernel) {
  BufferUse use;
  SmallPtrSet<BasicBlock*, 16> seen;
  SmallVector<Instruction*> starts{barrier.getNextNode()};
  while (!starts.empty()) {
    Instruction* next = starts.pop_back_val();
    for (; !next->isTerminator() && !ordersBuffers(*next, Op::Barrier); next = next->getNextNode())
      use.add(*next, kernel);
    if (next->isTerminator())
      for (BasicBlock* later : successors(next))
        if (seen.insert(later).second)
          starts.push_back(&later->front());
  }
  return use;
}

} // namespace

void narrowBarriers(ShaderForm& shader) {
  const KernelForm& kernel = shader.kernel;
  std::vector<CallInst*> needless;
  for (CallInst* fence : findOps(*kernel.entry, {Op::Barrier, Op::Fence})) {
    if (!ordersBuffers(*fence, opOf(fence)))
      continue;
    BufferUse before = useBefore(*fence, kernel);
    if (opOf(fence) == Op::Barrier) {
      // Of the barriers between two accesses, the last one orders them.
      BufferUse after = useAfter(*fence, kernel);
      if (!(before.writes && (after.reads || after.writes)) && !(before.reads && after.writes)) {
        needless.push_back(fence);
        continue;
      }
    }
    shader.sharesBuffers |= before.writes || (kernel.image.isGrid() && opOf(fence) == Op::Fence);
  }
  for (CallInst* barrier : needless) {
    IRBuilder<> builder(barrier);
    emitOp(builder, Op::Barrier, builder.getVoidTy(), selectorOf(barrier) & ~FenceGlobal);
    barrier->eraseFromParent();
  }
}

} // namespace reamp::compiler::shader
