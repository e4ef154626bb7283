#include "compiler/fast/steps.h"
#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"
#include "compiler/lowering/scalar_code.h"

using namespace llvm;

namespace reamp::compiler::fast {

void tidy(Function& function) {
  BasicBlock& entry = function.getEntryBlock();
  const std::vector<CallInst*> sources =
      findOps(function, {Op::GlobalId, Op::LocalId, Op::TileId, Op::Argument});
  for (CallInst* source : reverse(sources))
    if (source->getType()->isIntegerTy(32) && source != &entry.front())
      source->moveBefore(entry.begin());
  runPasses(function, "sccp,early-cse<memssa>,simplifycfg,adce");
  restoreKernelForm(function);
}

} // namespace reamp::compiler::fast
