// Each instruction on a long integer becomes work on its halves, between LowHalf, HighHalf and Join. In the
// end every half is taken from a Join, so all three fall away.
#include "compiler/targets/shader/steps.h"
#include "compiler/targets/shader/wide.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

bool isLong(const Type* type) {
  return type->isIntegerTy() && wordCount(type) == 2;
}

Wide halvesOf(IRBuilderBase& builder, Value* value) {
  if (isa<Constant>(value)) {
    auto words = splitIntoWords(builder, value);
    return {{builder, words[1]}, {builder, words[0]}};
  }
  auto half = [&](ShaderOp op) {
    return Term(builder, emitShaderOp(builder, op, builder.getInt32Ty(), value));
  };
  return {half(ShaderOp::HighHalf), half(ShaderOp::LowHalf)};
}

Value* joined(IRBuilderBase& builder, const Wide& halves, Type* type) {
  return emitShaderOp(builder, ShaderOp::Join, type, {halves.low, halves.high});
}

Term compareLong(IRBuilderBase& builder, CmpInst::Predicate predicate, const Wide& a, const Wide& b) {
  Term byLow(builder, builder.CreateICmp(ICmpInst::getUnsignedPredicate(predicate), a.low, b.low));
  Term byHigh(builder, builder.CreateICmp(predicate, a.high, b.high));
  return (a.high == b.high).choose(byLow, byHigh);
}

Wide multiplyLong(IRBuilderBase& builder, const Wide& a, const Wide& b) {
  Term carry(builder, emitShaderOp(builder, ShaderOp::MultiplyHigh, a.low.type(), {a.low, b.low}));
  return {carry + a.high * b.low + a.low * b.high, a.low * b.low};
}

/// These two take a count below 32.
Wide nudgeLeft(const Wide& x, Term count) {
  return {x.high << count | x.low >> 1 >> (count ^ 31), x.low << count};
}

Wide nudgeRight(const Wide& x, Term count, bool isSigned) {
  return {isSigned ? x.high.signedShiftRight(count) : x.high >> count,
          x.low >> count | x.high << 1 << (count ^ 31)};
}

Wide shiftLong(unsigned opcode, const Wide& x, Term count) {
  Term isFar = (count & 32) != 0;
  Term zero = count.like(0);
  if (opcode == Instruction::Shl) {
    Wide near = nudgeLeft(x, count & 31);
    return Wide::choose(isFar, {near.low, zero}, near);
  }
  bool isSigned = opcode == Instruction::AShr;
  Wide near = nudgeRight(x, count & 31, isSigned);
  return Wide::choose(isFar, {isSigned ? x.high.signedShiftRight(31) : zero, near.high}, near);
}

/// Long division in two digits of 16 bits. The divisor's top bit is set, and it exceeds the high half.
Term divideByWord(const Wide& dividend, Term divisor) {
  Term rest = dividend.high;
  Term quotient = rest.like(0);
  for (Term next : {dividend.low >> 16, dividend.low & 0xffff}) {
    // The divisor's first digit gives an estimate that is at most 2 too large.
    Term estimate = rest / (divisor >> 16);
    Term left = (rest - estimate * (divisor >> 16)) << 16 | next;
    Term owed = estimate * (divisor & 0xffff);
    Term isOver = left < owed;
    Term excess = isOver.resize(32) + (isOver & (owed - left > divisor)).resize(32);
    rest = left - owed + excess * divisor;
    quotient = quotient << 16 | (estimate - excess);
  }
  return quotient;
}

Wide divideLong(IRBuilderBase& builder, const Wide& dividend, const Wide& divisor) {
  Term zero = divisor.low.like(0);
  Term isOneWord = divisor.high == 0;
  Wide leading = Wide::choose(isOneWord, {divisor.low, zero}, divisor);
  Term zeros = leading.high.leadingZeros();
  Term upper = dividend.high / leading.high;
  // Halving the dividend keeps the quotient by a longer divisor's first 32 bits within a word.
  Wide rest = Wide::choose(isOneWord, nudgeLeft({dividend.high - upper * leading.high, dividend.low}, zeros),
                           nudgeRight(dividend, zero.like(1), false));
  Term lower = divideByWord(rest, nudgeLeft(leading, zeros).high);

  Term tooLow = (lower >> (zeros ^ 31)).call(Intrinsic::umax, 1) - 1;
  Term fitsOnceMore = compareLong(builder, CmpInst::ICMP_UGE,
                                  dividend - multiplyLong(builder, {zero, tooLow}, divisor), divisor);
  return Wide::choose(isOneWord, {upper, lower}, {zero, tooLow + fitsOnceMore.resize(32)});
}

Wide computeLong(IRBuilderBase& builder, unsigned opcode, const Wide& a, const Wide& b) {
  switch (opcode) {
  case Instruction::Add:
    return a + b;
  case Instruction::Sub:
    return a - b;
  case Instruction::Mul:
    return multiplyLong(builder, a, b);
  case Instruction::UDiv:
    return divideLong(builder, a, b);
  case Instruction::URem:
    return a - multiplyLong(builder, divideLong(builder, a, b), b);
  case Instruction::SDiv:
    return divideLong(builder, a.negatedIf(a.high.signedLess(0)), b.negatedIf(b.high.signedLess(0)))
        .negatedIf((a.high ^ b.high).signedLess(0));
  case Instruction::And:
    return {a.high & b.high, a.low & b.low};
  case Instruction::Or:
    return {a.high | b.high, a.low | b.low};
  case Instruction::Xor:
    return {a.high ^ b.high, a.low ^ b.low};
  default:
    return shiftLong(opcode, a, b.low);
  }
}

/// Rounds once.
Term realFromLong(const Wide& x, Type* type) {
  auto real = [&](Term word) { return word.cast(Instruction::UIToFP, type); };
  if (type->isDoubleTy())
    return real(x.high) * 0x1p32 + real(x.low);
  Term zeros = (x.high | 1).leadingZeros();
  Wide normal = nudgeLeft(x, zeros);
  RealFormat format(32);
  Term scale = ((zeros.like(format.bias + 32) - zeros) << format.fractionBits).asReal();
  return (x.high == 0).choose(real(x.low), real(normal.high | (normal.low != 0).resize(32)) * scale);
}

Wide longFromReal(Term real, Type* word) {
  Term size = real.call(Intrinsic::fabs);
  Term high = (size * 0x1p-32).cast(Instruction::FPToUI, word);
  return {high,
          (size - high.cast(Instruction::UIToFP, real.type()) * 0x1p32).cast(Instruction::FPToUI, word)};
}

Value* splitConversion(IRBuilderBase& builder, CastInst& conversion) {
  Term source(builder, conversion.getOperand(0));
  Type* type = conversion.getType();
  Instruction::CastOps op = conversion.getOpcode();
  if (source.type()->isFloatingPointTy()) {
    Wide size = longFromReal(source, builder.getInt32Ty());
    return joined(builder, op == Instruction::FPToSI ? size.negatedIf(source < 0.0) : size, type);
  }
  if (!isLong(source.type())) {
    Term low = source.resize(32);
    return joined(builder, {op == Instruction::SExt ? low.signedShiftRight(31) : low.like(0), low}, type);
  }
  Wide x = halvesOf(builder, source);
  if (op == Instruction::UIToFP)
    return realFromLong(x, type);
  if (op == Instruction::SIToFP) {
    Term isNegative = x.high.signedLess(0);
    Term size = realFromLong(x.negatedIf(isNegative), type);
    return builder.CreateSelect(isNegative, builder.CreateFNeg(size), size);
  }
  unsigned width = type->getIntegerBitWidth();
  return isLong(type) ? joined(builder, {x.high & maskTrailingOnes<uint32_t>(width - 32), x.low}, type)
                      : x.low.resize(width);
}

Value* splitPhi(IRBuilderBase& builder, PHINode& phi) {
  PHINode* high = builder.CreatePHI(builder.getInt32Ty(), phi.getNumIncomingValues());
  PHINode* low = builder.CreatePHI(builder.getInt32Ty(), phi.getNumIncomingValues());
  for (BasicBlock* from : phi.blocks()) {
    builder.SetInsertPoint(from->getTerminator());
    int earlier = low->getBasicBlockIndex(from);
    Wide halves = earlier < 0 ? halvesOf(builder, phi.getIncomingValueForBlock(from))
                              : Wide{{builder, high->getIncomingValue(earlier)},
                                     {builder, low->getIncomingValue(earlier)}};
    high->addIncoming(halves.high, from);
    low->addIncoming(halves.low, from);
  }
  builder.SetInsertPoint(phi.getParent()->getFirstInsertionPt());
  return joined(builder, {{builder, high}, {builder, low}}, phi.getType());
}

Value* splitInstruction(IRBuilderBase& builder, Instruction& instruction) {
  Type* type = instruction.getType();
  auto operand = [&](unsigned position) { return halvesOf(builder, instruction.getOperand(position)); };
  if (auto* conversion = dyn_cast<CastInst>(&instruction))
    return isLong(type) || isLong(conversion->getSrcTy()) ? splitConversion(builder, *conversion) : nullptr;
  if (auto* comparison = dyn_cast<ICmpInst>(&instruction);
      comparison && isLong(comparison->getOperand(0)->getType()))
    return compareLong(builder, comparison->getPredicate(), operand(0), operand(1));
  if (!isLong(type))
    return nullptr;
  if (auto* phi = dyn_cast<PHINode>(&instruction))
    return splitPhi(builder, *phi);
  if (auto* choice = dyn_cast<SelectInst>(&instruction))
    return joined(builder, Wide::choose({builder, choice->getCondition()}, operand(1), operand(2)), type);
  if (!isa<BinaryOperator, MinMaxIntrinsic>(instruction))
    return nullptr;
  Wide a = operand(0);
  Wide b = operand(1);
  if (auto* extreme = dyn_cast<MinMaxIntrinsic>(&instruction))
    return joined(builder, Wide::choose(compareLong(builder, extreme->getPredicate(), a, b), a, b), type);
  return joined(builder, computeLong(builder, instruction.getOpcode(), a, b), type);
}

Value* takeHalfOfJoin(IRBuilderBase& /*builder*/, Instruction& instruction) {
  ShaderOp op = shaderOpOf(&instruction);
  if ((op != ShaderOp::LowHalf && op != ShaderOp::HighHalf) ||
      shaderOpOf(instruction.getOperand(0)) != ShaderOp::Join)
    return nullptr;
  return cast<CallInst>(instruction.getOperand(0))->getArgOperand(op == ShaderOp::HighHalf);
}

/// A function can return only one word.
void inlineFunctionsOfLongs(KernelForm& kernel) {
  for (Function* function : kernel.functions()) {
    if (function->use_empty() || none_of(function->getFunctionType()->subtypes(), isLong))
      continue;
    for (User* call : make_early_inc_range(function->users())) {
      InlineFunctionInfo unused;
      InlineFunction(*cast<CallInst>(call), unused);
    }
    function->eraseFromParent();
  }
}

} // namespace

void splitLongIntegers(ShaderForm& shader) {
  inlineFunctionsOfLongs(shader.kernel);
  rewriteInstructions(shader.kernel.functions(), splitInstruction);
  rewriteInstructions(shader.kernel.functions(), takeHalfOfJoin);
}

} // namespace reamp::compiler::shader
