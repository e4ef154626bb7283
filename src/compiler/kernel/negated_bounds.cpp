#include "compiler/kernel/negated_bounds.h"

#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"
#include "image/launch_abi.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

SetVector<Instruction*> findNegatedBounds(Function& function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  SetVector<Instruction*> negations;
  for (Instruction& test : instructions(function))
    if (isa<ICmpInst>(test) && loops.getLoopFor(test.getParent()))
      for (Value* operand : test.operands())
        if (PatternMatch::match(operand, PatternMatch::m_Neg(PatternMatch::m_Value())))
          negations.insert(cast<Instruction>(operand));
  return negations;
}

/// Only the entry can read the launch's arguments. Returns whether there was such a function.
bool inlineOneWithNegatedBound(KernelForm& kernel) {
  for (Function* function : kernel.functions()) {
    if (function == kernel.entry || findNegatedBounds(*function).empty())
      continue;
    for (User* call : SmallVector<User*>(function->users())) {
      Function& caller = *cast<CallInst>(call)->getFunction();
      InlineFunctionInfo unused;
      InlineFunction(*cast<CallInst>(call), unused);
      normalizeControlFlow(caller);
    }
    function->eraseFromParent();
    return true;
  }
  return false;
}

} // namespace

void hideNegatedBounds(KernelForm& kernel) {
  while (inlineOneWithNegatedBound(kernel)) {
  }
  for (Instruction* negation : findNegatedBounds(*kernel.entry)) {
    IRBuilder<> builder(negation);
    Value* zero = emitOp(builder, Op::Argument, builder.getInt32Ty(), offsetof(image::LaunchHeader, zero));
    negation->setOperand(0, builder.CreateZExtOrTrunc(zero, negation->getType()));
  }
}

} // namespace reamp::compiler
