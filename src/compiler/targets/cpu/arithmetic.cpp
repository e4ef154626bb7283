#include "compiler/targets/cpu/arithmetic.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/PatternMatch.h>

#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reamp::compiler {
namespace {

SmallVector<Value*, 4> mapOperands(Instruction& instruction, OperandMap map) {
  auto* call = dyn_cast<CallInst>(&instruction);
  SmallVector<Value*, 4> operands;
  for (Use& operand : call ? call->args() : instruction.operands())
    operands.push_back(call && call->paramHasAttr(operand.getOperandNo(), Attribute::ImmArg) ? operand.get()
                                                                                             : map(operand));
  return operands;
}

Value* emitAlike(Lanes& lanes, Instruction& instruction, Type* type, ArrayRef<Value*> operands) {
  IRBuilderBase::FastMathFlagGuard guard(lanes);
  if (isa<FPMathOperator>(instruction))
    lanes.setFastMathFlags(instruction.getFastMathFlags());
  if (auto* call = dyn_cast<IntrinsicInst>(&instruction))
    return lanes.CreateIntrinsic(type, call->getIntrinsicID(), operands);
  if (auto* conversion = dyn_cast<CastInst>(&instruction))
    return lanes.CreateCast(conversion->getOpcode(), operands[0], type);
  if (auto* comparison = dyn_cast<CmpInst>(&instruction))
    return lanes.CreateCmp(comparison->getPredicate(), operands[0], operands[1]);
  if (isa<SelectInst>(instruction))
    return lanes.CreateSelect(operands[0], operands[1], operands[2]);
  if (instruction.isShift() && !isa<Constant>(instruction.getOperand(1))) {
    unsigned bits = type->getScalarSizeInBits();
    Value* count = isPowerOf2_32(bits) ? lanes.CreateAnd(operands[1], bits - 1) : operands[1];
    return lanes.CreateNAryOp(instruction.getOpcode(), {operands[0], count});
  }
  return lanes.CreateNAryOp(instruction.getOpcode(), operands);
}

/// No vector unit divides integers, but a double holds any quotient of 32 bits exactly.
Value* divideAsDoubles(Lanes& lanes, unsigned opcode, Value* dividend, Value* divisor) {
  bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  auto asDouble = [&](Value* value) {
    return lanes.CreateCast(isSigned ? Instruction::SIToFP : Instruction::UIToFP, value,
                            lanes.vectorOf(lanes.getDoubleTy()));
  };
  Value* numerator = asDouble(dividend);
  Value* quotient = lanes.CreateCast(isSigned ? Instruction::FPToSI : Instruction::FPToUI,
                                     lanes.CreateFDiv(numerator, asDouble(divisor)), dividend->getType());
  bool isRemainder = opcode == Instruction::SRem || opcode == Instruction::URem;
  return isRemainder ? lanes.CreateSub(dividend, lanes.CreateMul(quotient, divisor)) : quotient;
}

/// LLVM would do this one lane at a time on x86.
Value* convertSaturating(Lanes& lanes, Value* real, Type* type, bool isSigned) {
  unsigned bits = type->getScalarSizeInBits();
  double end = std::ldexp(1.0, static_cast<int>(isSigned ? bits - 1 : bits));
  Value* aboveStart = lanes.CreateFCmpOGT(real, ConstantFP::get(real->getType(), isSigned ? -end : 0));
  Value* tooHigh = lanes.CreateFCmpOGE(real, ConstantFP::get(real->getType(), end));
  Value* safe =
      lanes.CreateSelect(lanes.CreateXor(aboveStart, tooHigh), real, Constant::getNullValue(real->getType()));
  Value* result = lanes.CreateCast(isSigned ? Instruction::FPToSI : Instruction::FPToUI, safe, type);
  if (isSigned)
    result = lanes.CreateSelect(lanes.CreateFCmpOLE(real, ConstantFP::get(real->getType(), -end)),
                                ConstantInt::get(type, APInt::getSignedMinValue(bits)), result);
  return lanes.CreateSelect(
      tooHigh, ConstantInt::get(type, isSigned ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits)),
      result);
}

/// AVX-512's estimate has 14 bits, and one step of Newton's method doubles that. It is exact for 0 and
/// infinity, where the step gives NaN.
Value* estimateReciprocalRoot(Lanes& lanes, Value* x) {
  Type* type = x->getType();
  Value* estimate =
      lanes.CreateIntrinsic(Intrinsic::x86_avx512_rsqrt14_ps_512, {x, x, lanes.getInt16(UINT16_MAX)});
  Value* error =
      lanes.CreateFMA(lanes.CreateFNeg(lanes.CreateFMul(x, estimate)), estimate, ConstantFP::get(type, 1));
  Value* refined = lanes.CreateFMA(lanes.CreateFMul(estimate, ConstantFP::get(type, 0.5)), error, estimate);
  return lanes.CreateSelect(lanes.CreateFCmpORD(refined, refined), refined, estimate);
}

} // namespace

Value* emitScalarOperation(Lanes& lanes, Instruction& instruction, OperandMap scalarOf) {
  return emitAlike(lanes, instruction, instruction.getType(), mapOperands(instruction, scalarOf));
}

Value* emitVectorOperation(Lanes& lanes, Instruction& instruction, Value* mask, OperandMap vectorOf) {
  Type* type = lanes.vectorOf(instruction.getType());
  SmallVector<Value*, 4> operands = mapOperands(instruction, vectorOf);
  if (instruction.isIntDivRem() && !isa<Constant>(instruction.getOperand(1))) {
    operands[1] = lanes.CreateSelect(mask, operands[1], ConstantInt::get(type, 1));
    if (type->getScalarSizeInBits() <= 32)
      return divideAsDoubles(lanes, instruction.getOpcode(), operands[0], operands[1]);
  }
  if (Value* x = nullptr; lanes.level.target == image::Target::Avx512 &&
                          lanes.width == lanes.level.registerLanes &&
                          match(&instruction, m_FDiv(m_FPOne(), m_Sqrt(m_Value()))) &&
                          instruction.hasApproxFunc() && match(operands[1], m_Sqrt(m_Value(x))))
    return estimateReciprocalRoot(lanes, x);
  auto* call = dyn_cast<IntrinsicInst>(&instruction);
  if (call && lanes.level.architecture == Triple::x86_64 &&
      is_contained({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat}, call->getIntrinsicID()))
    return convertSaturating(lanes, operands[0], type, call->getIntrinsicID() == Intrinsic::fptosi_sat);
  return emitAlike(lanes, instruction, type, operands);
}

} // namespace reamp::compiler
