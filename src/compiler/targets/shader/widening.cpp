#include "compiler/targets/shader/steps.h"
#include "compiler/targets/shader/term.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

bool isOdd(const Type* type) {
  return type->isIntegerTy() && !type->isIntegerTy(32) && !type->isIntegerTy(64);
}

Term widen(Term value, bool isSigned) {
  unsigned width = 32 * wordCount(value.type());
  unsigned unused = width - value.width();
  Term wide = value.resize(width);
  if (!isSigned)
    return wide;
  return value.width() == 1 ? -wide : (wide << unused).signedShiftRight(unused);
}

Value* widenCast(IRBuilderBase& builder, CastInst& conversion) {
  Term source(builder, conversion.getOperand(0));
  Type* type = conversion.getType();
  Instruction::CastOps op = conversion.getOpcode();
  switch (op) {
  case Instruction::Trunc:
    return type->isIntegerTy(1) ? static_cast<Value*>((widen(source, false) & 1) != 0) : nullptr;
  case Instruction::SExt:
    if (!isOdd(source.type()) && !isOdd(type))
      return nullptr;
    return builder.CreateTrunc(
        builder.CreateSExt(widen(source, true), builder.getIntNTy(32 * wordCount(type))), type);
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return isOdd(source.type()) ? builder.CreateCast(op, widen(source, op == Instruction::SIToFP), type)
                                : nullptr;
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return isOdd(type) ? builder.CreateTrunc(source.cast(op, builder.getIntNTy(32 * wordCount(type))), type)
                       : nullptr;
  default:
    return nullptr;
  }
}

Value* widenInstruction(IRBuilderBase& builder, Instruction& instruction) {
  if (auto* conversion = dyn_cast<CastInst>(&instruction))
    return widenCast(builder, *conversion);
  if (!isa<BinaryOperator, ICmpInst, MinMaxIntrinsic>(instruction) ||
      !isOdd(instruction.getOperand(0)->getType()))
    return nullptr;
  auto operand = [&](unsigned position, bool isSigned) {
    return widen({builder, instruction.getOperand(position)}, isSigned);
  };
  Type* type = instruction.getType();
  if (auto* comparison = dyn_cast<ICmpInst>(&instruction)) {
    Term left = operand(0, comparison->isSigned());
    return builder.CreateICmp(comparison->getPredicate(), left, operand(1, comparison->isSigned()));
  }
  if (auto* extreme = dyn_cast<MinMaxIntrinsic>(&instruction)) {
    Term left = operand(0, extreme->isSigned());
    return builder.CreateTrunc(left.call(extreme->getIntrinsicID(), operand(1, extreme->isSigned())), type);
  }
  if (type->isIntegerTy(1) && instruction.isBitwiseLogicOp())
    return nullptr;
  auto op = cast<BinaryOperator>(instruction).getOpcode();
  Term left = operand(0, op == Instruction::SDiv || op == Instruction::AShr);
  return builder.CreateTrunc(builder.CreateBinOp(op, left, operand(1, op == Instruction::SDiv)), type);
}

} // namespace

void widenIntegers(ShaderForm& shader) {
  // The second round finds the truncations to i1 that the first one made.
  while (rewriteInstructions(shader.kernel.functions(), widenInstruction)) {
  }
}

} // namespace reamp::compiler::shader
