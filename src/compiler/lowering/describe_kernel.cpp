#include "compiler/kernel/intrinsics.h"
#include "compiler/lowering/steps.h"
#include "image/launch_abi.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

uint64_t mostTileBytes(image::Language language) {
  return (language == image::Language::Cuda || language == image::Language::OpenCl ? 48 : 32) *
         uint64_t{1024};
}

void markSlots(KernelForm& kernel) {
  forEachAccess(*kernel.entry, [&](CallInst&, const Access& access) {
    if (kernel.roots[access.root].kind != RootKind::Slot)
      return;
    image::Slot& slot = kernel.image.slots[access.root - image::kFirstSlotRoot];
    slot.read |= access.op != Op::Store;
    slot.written |= access.op != Op::Load;
    slot.finestStep = slot.finestStep == 0 ? access.scale : std::min(slot.finestStep, access.scale);
    slot.alignment = std::max(slot.alignment, std::min(access.size(), 4U));
  });
}

/// 0 if it has a loop.
uint32_t costOf(Function& function) {
  SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
  FindFunctionBackedges(function, backEdges);
  if (!backEdges.empty())
    return 0;
  uint32_t cost = 0;
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<CallInst>(&instruction);
    Function* callee = call ? call->getCalledFunction() : nullptr;
    cost += callee && !callee->isDeclaration() ? callee->getInstructionCount() : 1;
  }
  return cost;
}

bool usesDouble(Function* function) {
  return any_of(instructions(*function),
                [](const Instruction& each) { return each.getType()->isDoubleTy(); });
}

} // namespace

void describeKernel(Lowering& lowering) {
  KernelForm& kernel = lowering.kernel;
  markSlots(kernel);
  kernel.image.usesAddresses |= kernel.accesses(RootKind::Flat);
  for (image::Slot& slot : kernel.image.slots)
    if (kernel.image.usesAddresses)
      slot.read = slot.written = true;
  kernel.image.threadCost = costOf(*kernel.entry);
  kernel.image.usesDouble = any_of(kernel.functions(), usesDouble);

  uint64_t tileBytes = 0;
  for (const Root& root : kernel.roots)
    tileBytes += root.kind == RootKind::Tile && !root.isSizedByLaunch ? root.size : 0;
  kernel.image.tileMemorySize = tileBytes;
  if (const uint64_t most = mostTileBytes(kernel.image.language); tileBytes > most)
    lowering.error(nullptr, Message::TooMuchTileMemory, {std::to_string(tileBytes), std::to_string(most)});
}

} // namespace reamp::compiler
