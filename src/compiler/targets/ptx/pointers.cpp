#include "compiler/targets/ptx/pointers.h"

#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/NVPTXAddrSpace.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

const image::Slot* slotLoadedBy(const Value& value, const image::KernelImage& image) {
  const auto* load = dyn_cast<LoadInst>(&value);
  APInt offset(64, 0);
  if (!load || !load->getType()->isPointerTy() ||
      load->getPointerOperand()
              ->stripAndAccumulateConstantOffsets(load->getDataLayout(), offset, true)
              ->getName() != kArgumentsName)
    return nullptr;
  const auto slot = find_if(image.slots, [&](const image::Slot& each) {
    return each.kind == image::CaptureKind::Pointer && offset == image.closureOffset + each.captureOffset;
  });
  return slot == image.slots.end() ? nullptr : &*slot;
}

bool readsUnchangingMemory(const LoadInst& load, const image::KernelImage& image) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(load.getPointerOperand(), objects, nullptr, 0);
  return load.isSimple() && !image.usesAddresses && all_of(objects, [&](const Value* object) {
           const image::Slot* slot = slotLoadedBy(*object, image);
           return slot && slot->isExclusive && !slot->written;
         });
}

} // namespace

void describePointers(KernelForm& kernel, TargetMachine& machine) {
  // This also removes the copies of parameters that are only read.
  runPasses(*kernel.entry, "sroa,instcombine<no-verify-fixpoint>,sroa,early-cse", &machine);
  SmallVector<LoadInst*> parameters;
  for (Instruction& instruction : instructions(*kernel.entry)) {
    auto* load = dyn_cast<LoadInst>(&instruction);
    if (load && slotLoadedBy(*load, kernel.image))
      parameters.push_back(load);
    else if (load && readsUnchangingMemory(*load, kernel.image))
      markInvariant(*load);
  }
  for (LoadInst* load : parameters) {
    IRBuilder<> builder(load);
    LoadInst* global =
        builder.CreateLoad(builder.getPtrTy(NVPTXAS::ADDRESS_SPACE_GLOBAL), load->getPointerOperand());
    markInvariant(*global);
    replaceInstruction(load, builder.CreateAddrSpaceCast(global, load->getType()));
  }
}

} // namespace reamp::compiler
