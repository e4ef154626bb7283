#include "compiler/lowering/edge_cases.h"

#include "compiler/kernel/intrinsics.h"
#include "compiler/kernel/passes.h"
#include "compiler/lowering/steps.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

/// Only `byval` changes what a call means.
AttributeList meaningfulAttributes(LLVMContext& context, AttributeList attributes, unsigned parameters) {
  AttributeList kept;
  for (unsigned parameter = 0; parameter < parameters; ++parameter)
    if (attributes.hasParamAttr(parameter, Attribute::ByVal))
      for (Attribute::AttrKind kind : {Attribute::ByVal, Attribute::Alignment})
        if (attributes.hasParamAttr(parameter, kind))
          kept = kept.addParamAttribute(context, parameter, attributes.getParamAttr(parameter, kind));
  return kept;
}

bool isOnlyAHint(const IntrinsicInst& call) {
  switch (call.getIntrinsicID()) {
  case Intrinsic::assume:
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
  case Intrinsic::invariant_start:
  case Intrinsic::invariant_end:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::fake_use:
  case Intrinsic::trap: // Clang's mark for the end of a function that lacks a return
    return call.use_empty();
  default:
    return false;
  }
}

/// x / 0 and x % 0 give all ones. A divisor of -1 is set apart too, because INT_MIN / -1 traps.
Value* defineDivision(IRBuilderBase& builder, BinaryOperator& division) {
  Value* dividend = division.getOperand(0);
  Value* divisor = division.getOperand(1);
  Type* type = division.getType();
  Instruction::BinaryOps opcode = division.getOpcode();
  Constant* allOnes = Constant::getAllOnesValue(type);
  auto select = [&](Value* condition, Value* ifTrue, Value* ifFalse) {
    auto* known = dyn_cast<ConstantInt>(condition);
    return !known ? builder.CreateSelect(condition, ifTrue, ifFalse) : known->isOne() ? ifTrue : ifFalse;
  };

  bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  Value* isZero = builder.CreateIsNull(divisor);
  Value* isMinusOne = isSigned ? builder.CreateICmpEQ(divisor, allOnes) : builder.getFalse();
  Value* safeDivisor = select(builder.CreateOr(isZero, isMinusOne), ConstantInt::get(type, 1), divisor);
  Value* result = builder.CreateBinOp(opcode, dividend, safeDivisor);
  if (opcode == Instruction::SDiv)
    result = select(isMinusOne, builder.CreateNeg(dividend), result);
  return select(isZero, allOnes, result);
}

/// CUDA's programs are tested where a shift by the width or more moves all the bits out.
Value* saturateShift(IRBuilderBase& builder, BinaryOperator& shift) {
  Type* type = shift.getType();
  Value* count = shift.getOperand(1);
  Constant* most = ConstantInt::get(type, type->getScalarSizeInBits() - 1);
  Value* fits = builder.CreateICmpULE(count, most);
  if (fits == builder.getTrue())
    return nullptr;
  if (shift.getOpcode() == Instruction::AShr)
    return builder.CreateAShr(shift.getOperand(0), builder.CreateSelect(fits, count, most));
  return builder.CreateSelect(fits, builder.CreateBinOp(shift.getOpcode(), shift.getOperand(0), count),
                              Constant::getNullValue(type));
}

void setContraction(Instruction& instruction, bool mayFuse) {
  FastMathFlags flags;
  flags.setAllowContract(mayFuse);
  if (isa<FPMathOperator>(instruction))
    instruction.copyFastMathFlags(flags);
}

void keepPromises(Function& function, bool mayFuse) {
  function.removeFnAttr(Attribute::NoInline);
  for (Instruction& instruction : instructions(function)) {
    setContraction(instruction, mayFuse);
    if (auto* call = dyn_cast<CallBase>(&instruction))
      call->setCallingConv(CallingConv::C);
  }
}

/// The instruction's replacement, or null if it is defined for every operand.
Value* define(Instruction& instruction, bool fuseMultiplyAdd, bool saturatesShifts) {
  IRBuilder<> builder(&instruction);
  Type* type = instruction.getType();
  if (instruction.isIntDivRem())
    return defineDivision(builder, cast<BinaryOperator>(instruction));
  if (instruction.isShift() && saturatesShifts)
    return saturateShift(builder, cast<BinaryOperator>(instruction));
  if (instruction.isShift() && isPowerOf2_32(type->getScalarSizeInBits()))
    instruction.setOperand(1, builder.CreateAnd(instruction.getOperand(1), type->getScalarSizeInBits() - 1));
  if (isa<FPToSIInst, FPToUIInst>(instruction))
    return builder.CreateIntrinsic(
        type, isa<FPToSIInst>(instruction) ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat,
        instruction.getOperand(0));
  auto* call = dyn_cast<IntrinsicInst>(&instruction);
  switch (call ? call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::abs:
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    call->setArgOperand(1, builder.getFalse());
    return nullptr;
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
    return call->getArgOperand(0);
  case Intrinsic::fmuladd:
    return fuseMultiplyAdd
               ? nullptr
               : builder.CreateFAdd(builder.CreateFMul(call->getArgOperand(0), call->getArgOperand(1)),
                                    call->getArgOperand(2));
  default:
    return nullptr;
  }
}

} // namespace

void withdrawPromises(Function& function, bool mayFuse) {
  LLVMContext& context = function.getContext();
  function.setAttributes(meaningfulAttributes(context, function.getAttributes(), function.arg_size()));
  function.addFnAttr(Attribute::NullPointerIsValid);
  function.setDoesNotThrow();
  // A device may flush float denormals, so work on a float's bits must not become arithmetic.
  function.addFnAttr(Attribute::NoImplicitFloat);
  function.addFnAttr("denormal-fp-math-f32", "dynamic,dynamic");
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    if (auto* hint = dyn_cast<IntrinsicInst>(&instruction); hint && isOnlyAHint(*hint)) {
      hint->eraseFromParent();
      continue;
    }
    instruction.dropPoisonGeneratingFlags();
    instruction.dropUnknownNonDebugMetadata();
    setContraction(instruction, mayFuse);
    if (auto* call = dyn_cast<CallBase>(&instruction)) {
      SmallVector<MaybeAlign, 2> alignments{call->getParamAlign(0), call->getParamAlign(1)};
      call->setAttributes(meaningfulAttributes(context, call->getAttributes(), call->arg_size()));
      call->setCallingConv(CallingConv::C);
      if (auto* memory = dyn_cast<MemIntrinsic>(call))
        memory->setDestAlignment(alignments[0]);
      if (auto* transfer = dyn_cast<MemTransferInst>(call))
        transfer->setSourceAlignment(alignments[1]);
    }
  }
}

void zeroUndefinedValues(Function& function) {
  for (Instruction& instruction : instructions(function))
    for (Use& operand : instruction.operands())
      if (isa<UndefValue>(operand))
        operand = Constant::getNullValue(operand->getType());
}

void removeUnwinding(Lowering& lowering) {
  for (Function* function : lowering.kernel.functions()) {
    for (BasicBlock& block : *function)
      if (auto* invoke = dyn_cast<InvokeInst>(block.getTerminator()))
        changeToCall(invoke);
    EliminateUnreachableBlocks(*function);
  }
}

void defineEdgeCases(Lowering& lowering) {
  for (Function* function : lowering.kernel.functions()) {
    // The libraries fuse where they mean to.
    const bool isUsers = !function->hasFnAttribute(kOfLibrary);
    (lowering.keepsPointers ? keepPromises : withdrawPromises)(*function,
                                                               isUsers && lowering.fuseMultiplyAdd);
    const bool saturatesShifts = isUsers && lowering.source.language == image::Language::Cuda;
    returnInsteadOfUnreachable(*function);
    zeroUndefinedValues(*function);
    for (Instruction& instruction : make_early_inc_range(instructions(*function)))
      if (Value* defined = define(instruction, lowering.fuseMultiplyAdd, saturatesShifts))
        replaceInstruction(&instruction, defined);
  }
}

} // namespace reamp::compiler
