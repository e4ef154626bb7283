#include "compiler/lowering/scalar_code.h"

#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"
#include "compiler/lowering/edge_cases.h"
#include "compiler/lowering/steps.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

Value* overflows(IRBuilderBase& builder, const WithOverflowInst& operation, Value* result) {
  Value* left = operation.getLHS();
  Value* right = operation.getRHS();
  Type* type = result->getType();
  if (operation.getBinaryOp() != Instruction::Mul) {
    bool adds = operation.getBinaryOp() == Instruction::Add;
    Intrinsic::ID saturating = operation.isSigned() ? (adds ? Intrinsic::sadd_sat : Intrinsic::ssub_sat)
                                                    : (adds ? Intrinsic::uadd_sat : Intrinsic::usub_sat);
    return builder.CreateICmpNE(builder.CreateBinaryIntrinsic(saturating, left, right), result);
  }
  // Dividing back finds every overflow but that of the smallest number times -1.
  Value* isMinusOne =
      operation.isSigned() ? builder.CreateICmpEQ(left, Constant::getAllOnesValue(type)) : builder.getFalse();
  Value* isSpecial = builder.CreateOr(builder.CreateIsNull(left), isMinusOne);
  Value* divisor = builder.CreateSelect(isSpecial, ConstantInt::get(type, 1), left);
  Value* quotient =
      builder.CreateBinOp(operation.isSigned() ? Instruction::SDiv : Instruction::UDiv, result, divisor);
  Value* smallest = ConstantInt::get(type, APInt::getSignedMinValue(type->getIntegerBitWidth()));
  return builder.CreateSelect(isSpecial, builder.CreateAnd(isMinusOne, builder.CreateICmpEQ(right, smallest)),
                              builder.CreateICmpNE(quotient, right));
}

/// Null if the instruction may stay.
Value* expand(Instruction& instruction) {
  IRBuilder<> builder(&instruction);
  if (isa<FreezeInst>(instruction))
    return instruction.getOperand(0);
  // Before AVX-512, only the signed conversion is one instruction.
  if (isa<UIToFPInst>(instruction) && instruction.hasNonNeg())
    return builder.CreateSIToFP(instruction.getOperand(0), instruction.getType());
  if (auto* part = dyn_cast<ExtractValueInst>(&instruction)) {
    auto* operation = dyn_cast<WithOverflowInst>(part->getAggregateOperand());
    if (!operation)
      return nullptr;
    Value* result = builder.CreateBinOp(operation->getBinaryOp(), operation->getLHS(), operation->getRHS());
    return part->getIndices()[0] == 0 ? result : overflows(builder, *operation, result);
  }
  if (auto* order = dyn_cast<CmpIntrinsic>(&instruction)) {
    auto asNumber = [&](CmpInst::Predicate predicate) {
      return builder.CreateZExt(builder.CreateICmp(predicate, order->getLHS(), order->getRHS()),
                                order->getType());
    };
    Value* greater = asNumber(order->getGTPredicate());
    return builder.CreateSub(greater, asNumber(order->getLTPredicate()));
  }
  return nullptr;
}

/// The optimiser proves flags for the threads that reach an instruction, but a vector also computes it for
/// the lanes that do not. A disjoint `or` becomes the sum that it stands for, which stays linear.
void dropAssumptions(Instruction& instruction) {
  if (auto* bits = dyn_cast<PossiblyDisjointInst>(&instruction);
      bits && bits->isDisjoint() && !bits->getType()->isIntegerTy(1))
    return replaceInstruction(bits, IRBuilder<>(bits).CreateAdd(bits->getOperand(0), bits->getOperand(1)));
  auto* call = dyn_cast<IntrinsicInst>(&instruction);
  if (call && call->getIntrinsicID() == Intrinsic::assume) {
    call->eraseFromParent();
    return;
  }
  if (call && is_contained({Intrinsic::abs, Intrinsic::ctlz, Intrinsic::cttz}, call->getIntrinsicID()))
    call->setArgOperand(1, ConstantInt::getFalse(call->getContext()));
  if (opOf(&instruction) == Op::None)
    instruction.dropPoisonGeneratingAnnotations();
}

} // namespace

void restoreKernelForm(Function& function) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    if (Value* expanded = expand(instruction))
      replaceInstruction(&instruction, expanded);
    else
      dropAssumptions(instruction);
  }
  runPasses(function, "dce");
  normalizeControlFlow(function);
  zeroUndefinedValues(function);
}

void finishScalarCode(Lowering& lowering) {
  for (Function* function : lowering.kernel.functions())
    restoreKernelForm(*function);
  Module& module = *lowering.kernel.module;
  for (GlobalVariable& global : module.globals())
    global.dropAllReferences();
  for (GlobalObject* symbol : SmallVector<GlobalObject*>(make_pointer_range(module.global_objects()))) {
    symbol->removeDeadConstantUsers();
    if (symbol != lowering.kernel.entry && symbol->use_empty())
      symbol->eraseFromParent();
  }
}

} // namespace reamp::compiler
