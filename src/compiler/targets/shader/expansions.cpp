#include "compiler/targets/shader/steps.h"
#include "compiler/targets/shader/term.h"

#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

Term countLeadingZeros(Term x) {
  unsigned width = x.width();
  if (width < 32)
    return (x.resize(32).leadingZeros() - (32 - width)).resize(width);
  Term high = (x >> 32).resize(32);
  Term count = (high == 0).choose(x.resize(32).leadingZeros() + 32, high.leadingZeros());
  return (count - (64 - width)).resize(width);
}

Term countOnes(Term x) {
  Term count = x.resize(32).call(Intrinsic::ctpop);
  if (x.width() > 32)
    count = count + (x >> 32).resize(32).call(Intrinsic::ctpop);
  return count.resize(x.width());
}

/// Reverses the order of the groups of `groupBits`.
Term reverseGroups(Term x, unsigned groupBits) {
  unsigned width = x.width() <= 32 ? 32 : 64;
  Term reversed = x.resize(width);
  for (unsigned distance = groupBits; distance < width; distance *= 2) {
    APInt mask = APInt::getSplat(width, APInt::getLowBitsSet(2 * distance, distance));
    reversed = (reversed & mask) << distance | (reversed >> distance & mask);
  }
  return (reversed >> (width - x.width())).resize(x.width());
}

Term funnelShift(bool isLeft, Term high, Term low, Term count) {
  if (high.width() == 1)
    return isLeft ? high : low;
  count = count % count.width();
  Term rest = count.like(count.width() - 1) - count;
  return isLeft ? high << count | low >> 1 >> rest : high << 1 << rest | low >> count;
}

Term saturateSigned(Term left, Term result, Term overflowInTopBit) {
  Term nearest = left.signedShiftRight(left.width() - 1) ^ APInt::getSignedMaxValue(left.width());
  return overflowInTopBit.signedLess(0).choose(nearest, result);
}

Term convertSaturating(Term real, Type* type, bool isSigned) {
  unsigned width = type->getIntegerBitWidth();
  double end = std::ldexp(1.0, static_cast<int>(isSigned ? width - 1 : width));
  Term plain = real.cast(isSigned ? Instruction::FPToSI : Instruction::FPToUI, type);
  Term below = isSigned ? (real < 0.0).choose(plain.like(APInt::getSignedMinValue(width)), 0) : plain.like(0);
  Term greatest = plain.like(isSigned ? APInt::getSignedMaxValue(width) : APInt::getMaxValue(width));
  return (real >= end).choose(greatest, (real > (isSigned ? -end : 0.0)).choose(plain, below));
}

/// The sign is in the last word, and working on that alone spares a double the need for 64-bit integers.
Value* copySign(IRBuilderBase& builder, Value* magnitude, Value* sign) {
  constexpr uint32_t signBit = 1U << 31;
  auto words = splitIntoWords(builder, magnitude);
  words.back() = (Term(builder, words.back()) & ~signBit) |
                 (Term(builder, splitIntoWords(builder, sign).back()) & signBit);
  return joinWords(builder, words, magnitude->getType());
}

Term roundAwayFromZero(Term x) {
  Term whole = x.call(Intrinsic::trunc);
  return ((x - whole).call(Intrinsic::fabs) >= 0.5)
      .choose(whole + x.like(1.0).call(Intrinsic::copysign, x), whole);
}

/// lavapipe's own trunc and roundEven are wrong for doubles, and its floor is right.
Term roundDouble(Term x, bool toNearestEven) {
  Term size = x.call(Intrinsic::fabs);
  Term whole = size.call(Intrinsic::floor);
  if (toNearestEven) {
    Term rest = size - whole;
    Term isOdd = (whole * 0.5).call(Intrinsic::floor) < whole * 0.5;
    whole = ((rest > 0.5) | ((rest == 0.5) & isOdd)).choose(whole + 1.0, whole);
  }
  return whole.call(Intrinsic::copysign, x);
}

Term isInClasses(Term x, unsigned classes) {
  RealFormat format(x.width());
  struct Range {
    FPClassTest positive, negative;
    uint64_t begin, end;
  };
  const Range ranges[] = {{fcPosZero, fcNegZero, 0, 1},
                          {fcPosSubnormal, fcNegSubnormal, 1, format.smallestNormal},
                          {fcPosNormal, fcNegNormal, format.smallestNormal, format.infinity},
                          {fcPosInf, fcNegInf, format.infinity, format.infinity + 1},
                          {fcSNan, fcSNan, format.infinity + 1, format.quietNan},
                          {fcQNan, fcQNan, format.quietNan, format.sign}};
  Term bits = x.bits();
  Term result = bits.like(0) != 0;
  for (const Range& range : ranges) {
    bool positive = (classes & range.positive) != 0;
    bool negative = (classes & range.negative) != 0;
    if (!positive && !negative)
      continue;
    Term key = !negative ? bits : positive ? bits & ~format.sign : bits ^ format.sign;
    result = result | (key - range.begin < range.end - range.begin);
  }
  return result;
}

Value* expandIntrinsic(IRBuilderBase& builder, IntrinsicInst& call) {
  auto operand = [&](unsigned position) { return Term(builder, call.getArgOperand(position)); };
  Term x = operand(0);
  switch (Intrinsic::ID id = call.getIntrinsicID()) {
  case Intrinsic::abs:
    return x.call(Intrinsic::smax, -x);
  case Intrinsic::ctlz:
    return x.width() == 32 ? nullptr : static_cast<Value*>(countLeadingZeros(x));
  case Intrinsic::ctpop:
    return x.width() == 32 ? nullptr : static_cast<Value*>(countOnes(x));
  case Intrinsic::cttz:
    return countOnes(~x & (x - 1));
  case Intrinsic::bswap:
    return reverseGroups(x, 8);
  case Intrinsic::bitreverse:
    return reverseGroups(x, 1);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return funnelShift(id == Intrinsic::fshl, x, operand(1), operand(2));
  case Intrinsic::uadd_sat:
    return x + operand(1).call(Intrinsic::umin, ~x);
  case Intrinsic::usub_sat:
    return x - operand(1).call(Intrinsic::umin, x);
  case Intrinsic::sadd_sat: {
    Term sum = x + operand(1);
    return saturateSigned(x, sum, (sum ^ x) & (sum ^ operand(1)));
  }
  case Intrinsic::ssub_sat: {
    Term difference = x - operand(1);
    return saturateSigned(x, difference, (difference ^ x) & (x ^ operand(1)));
  }
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return convertSaturating(x, call.getType(), id == Intrinsic::fptosi_sat);
  case Intrinsic::copysign:
    return copySign(builder, x, operand(1));
  case Intrinsic::round:
    return roundAwayFromZero(x);
  case Intrinsic::trunc:
  case Intrinsic::rint:
    return x.width() == 32 ? nullptr : static_cast<Value*>(roundDouble(x, id == Intrinsic::rint));
  case Intrinsic::is_fpclass:
    return isInClasses(x, cast<ConstantInt>(call.getArgOperand(1))->getZExtValue());
  default:
    return nullptr;
  }
}

Value* expandComparison(IRBuilderBase& builder, FCmpInst& comparison) {
  Term x(builder, comparison.getOperand(0));
  Term y(builder, comparison.getOperand(1));
  switch (FCmpInst::Predicate predicate = comparison.getPredicate()) {
  case FCmpInst::FCMP_FALSE:
    return builder.getFalse();
  case FCmpInst::FCMP_ONE:
    return (x < y) | (x > y);
  case FCmpInst::FCMP_ORD:
    return (x == x) & (y == y); // NOLINT(misc-redundant-expression): false for NaN
  default:
    if (FCmpInst::isOrdered(predicate) || predicate == FCmpInst::FCMP_UNE)
      return nullptr;
    return ~Term(builder, builder.CreateFCmp(comparison.getInversePredicate(), x, y));
  }
}

/// Writers forbid all other fusing, since Vulkan's permission would also let a driver reassociate.
Value* fuse(IRBuilderBase& builder, Instruction& sum) {
  for (unsigned side : {0, 1}) {
    auto* product = dyn_cast<Instruction>(sum.getOperand(side));
    if (!product || product->getOpcode() != Instruction::FMul || !product->hasOneUse() ||
        product->getParent() != sum.getParent() || !product->hasAllowContract() || !sum.hasAllowContract())
      continue;
    Value* factor = product->getOperand(0);
    Value* addend = sum.getOperand(1 - side);
    if (sum.getOpcode() == Instruction::FSub) {
      Value*& subtracted = side == 1 ? factor : addend;
      subtracted = builder.CreateFNeg(subtracted);
    }
    return builder.CreateIntrinsic(sum.getType(), Intrinsic::fmuladd,
                                   {factor, product->getOperand(1), addend}, &sum);
  }
  return nullptr;
}

Value* expand(IRBuilderBase& builder, Instruction& instruction) {
  auto operand = [&](unsigned position) { return Term(builder, instruction.getOperand(position)); };
  switch (instruction.getOpcode()) {
  case Instruction::Call:
    return isa<IntrinsicInst>(instruction) ? expandIntrinsic(builder, cast<IntrinsicInst>(instruction))
                                           : nullptr;
  case Instruction::FCmp:
    return expandComparison(builder, cast<FCmpInst>(instruction));
  case Instruction::FAdd:
  case Instruction::FSub:
    return fuse(builder, instruction);
  case Instruction::SRem: // Vulkan leaves it undefined for negative operands.
    return operand(0) - Term(builder, builder.CreateSDiv(operand(0), operand(1))) * operand(1);
  case Instruction::BitCast:
    return wordCount(instruction.getType()) == 2
               ? joinWords(builder, splitIntoWords(builder, operand(0)), instruction.getType())
               : nullptr;
  case Instruction::Freeze:
    return operand(0);
  default:
    return nullptr;
  }
}

} // namespace

void expandOperations(ShaderForm& shader) {
  // An expansion may use operations that need expanding.
  while (rewriteInstructions(shader.kernel.functions(), expand)) {
  }
}

} // namespace reamp::compiler::shader
