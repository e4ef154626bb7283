#include "compiler/targets/shader/steps.h"
#include "compiler/targets/shader/wide.h"

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

Term divideSigned(Term x, Term y) {
  Term quotient = x.call(Intrinsic::smax, -x) / y.call(Intrinsic::smax, -y);
  return (x ^ y).signedLess(0).choose(-quotient, quotient);
}

/// From 2^52 on, every double is whole. So adding that rounds.
Term floorOfDouble(Term x) {
  Term size = x.call(Intrinsic::fabs);
  Term nearest = (size + 0x1p52 - 0x1p52).call(Intrinsic::copysign, x);
  return (size < 0x1p52).choose((nearest > x).choose(nearest - 1.0, nearest), x);
}

Value* expandRare(IRBuilderBase& builder, Instruction& instruction) {
  auto operand = [&](unsigned position) { return Term(builder, instruction.getOperand(position)); };
  if (instruction.getOpcode() == Instruction::SDiv)
    return divideSigned(operand(0), operand(1));
  // Direct3D has an instruction for it, which neither Wine nor DXVK gets right.
  if (shaderOpOf(&instruction) == ShaderOp::MultiplyHigh)
    return Wide::product(operand(0), operand(1)).high;
  const auto* call = dyn_cast<CallInst>(&instruction);
  switch (call && call->getType()->isDoubleTy() ? call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::floor:
    return floorOfDouble(operand(0));
  case Intrinsic::ceil:
    return builder.CreateFNeg(floorOfDouble({builder, builder.CreateFNeg(operand(0))}));
  case Intrinsic::sqrt: // Only the exact root's first estimate is left, whose operand is near 1.
    return operand(0)
        .cast(Instruction::FPTrunc, builder.getFloatTy())
        .call(Intrinsic::sqrt)
        .cast(Instruction::FPExt, call->getType());
  default:
    return nullptr;
  }
}

} // namespace

void expandRareOperations(ShaderForm& shader) {
  rewriteInstructions(shader.kernel.functions(), expandRare);
}

} // namespace reamp::compiler::shader
