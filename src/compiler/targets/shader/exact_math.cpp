// The exact functions work on the bits, so they are right for denormals too, also on a device that flushes
// them.
#include "compiler/targets/shader/steps.h"
#include "compiler/targets/shader/wide.h"

#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

using namespace llvm;

namespace reamp::compiler::shader {
namespace {

/// `mantissa * 2^exponent`, where the mantissa's top bit is set unless it is 0.
struct Unpacked {
  Term mantissa;
  Term exponent;
};

Unpacked unpack(Term magnitude, const RealFormat& format) {
  Term field = (magnitude >> format.fractionBits).call(Intrinsic::umax, 1);
  Term mantissa = magnitude - ((field - 1) << format.fractionBits);
  Term zeros = (mantissa | 1).leadingZeros();
  return {mantissa << zeros, field - zeros - (format.bias + format.fractionBits)};
}

/// Sets the lowest bit if any bit is lost. The number's top bit is clear.
Wide shiftRightSticky(Wide number, Term count) {
  unsigned width = count.width();
  count = count.call(Intrinsic::umin, 2 * width - 1);
  Term isFar = count >= width;
  Term lost = isFar.choose(number.low, 0);
  number = Wide::choose(isFar, {count.like(0), number.high}, number);
  count = count & (width - 1);
  auto shiftedOut = [&](Term word) { return word << 1 << (count ^ (width - 1)); };
  lost = lost | shiftedOut(number.low);
  return {number.high >> count, shiftedOut(number.high) | number.low >> count | (lost != 0).resize(width)};
}

/// The bits of the magnitude that is nearest to `number * 2^exponent`.
Term roundToNearest(Wide number, Term exponent, const RealFormat& format) {
  int width = format.width;
  Term isSmall = number.high == 0;
  number = Wide::choose(isSmall, {number.low, exponent.like(0)}, number);
  Term zeros = (number.high | 1).leadingZeros();
  Term mantissa = number.high << zeros | number.low >> 1 >> (zeros ^ (width - 1)) |
                  ((number.low << zeros) != 0).resize(width);
  Term field = isSmall.choose(exponent, exponent + width) - zeros + (width - 1 + format.bias);

  Term normalField = field.call(Intrinsic::smax, 1);
  Term dropped = normalField - field + (width - 1 - format.fractionBits);
  Term count = dropped.call(Intrinsic::umin, width);
  Term kept = mantissa >> 1 >> (count - 1);
  Term roundsUp = (mantissa << (count.like(width) - count) | (kept & 1)) > format.sign;
  Term bits = ((normalField - 1) << format.fractionBits) + kept + roundsUp.resize(width);
  bits = (normalField > 2 * format.bias).choose(bits.like(format.infinity), bits);
  return (dropped > width).choose(bits.like(0), bits);
}

} // namespace

Term exactFma(Term x, Term y, Term z) {
  RealFormat format(x.width());
  Term xSize = x.bits() & ~format.sign;
  Term ySize = y.bits() & ~format.sign;
  Term zSize = z.bits() & ~format.sign;
  Unpacked a = unpack(xSize, format);
  Unpacked b = unpack(ySize, format);
  Unpacked c = unpack(zSize, format);

  // Both terms leave the top bit clear, and so many low bits that only a far smaller term loses any.
  Wide product = Wide::product(a.mantissa >> 1, b.mantissa);
  Term productExponent = a.exponent + b.exponent + 1;
  Wide addend{c.mantissa >> 1, zSize.like(0)};
  Term addendExponent = (zSize == 0).choose(productExponent, c.exponent + (1 - format.width));
  Term productSign = (x.bits() ^ y.bits()) & format.sign;
  Term addendSign = z.bits() & format.sign;

  Term addendLeads = productExponent.signedLess(addendExponent);
  Term exponent = addendLeads.choose(addendExponent, productExponent);
  Term distance = exponent - addendLeads.choose(productExponent, addendExponent);
  Term subtracts = productSign != addendSign;
  Wide sum = Wide::choose(addendLeads, addend, product) +
             shiftRightSticky(Wide::choose(addendLeads, product, addend), distance).negatedIf(subtracts);
  Term isNegative = subtracts & sum.high.signedLess(0);
  Term sign = (addendLeads ^ isNegative).choose(addendSign, productSign);
  Term bits = sign | roundToNearest(sum.negatedIf(isNegative), exponent, format);
  bits = ((sum.high | sum.low) == 0).choose(bits.like(0), bits);

  // Where a factor is 0, infinite or NaN, the plain product is exact.
  auto isOrdinary = [&](Term size) { return size - 1 < format.infinity - 1; };
  return (isOrdinary(xSize) & isOrdinary(ySize))
      .choose((zSize < format.infinity).choose(bits.asReal(), z), x * y + z);
}

namespace {

/// Dekker's exact product and Knuth's exact sum, with one rounding too many where their errors are added. It
/// is a tenth of exactFma's size, but needs denormals.
Term nearlyExactFma(Term x, Term y, Term z) {
  constexpr uint64_t lowDigits = uint64_t{1} << 27;
  auto head = [](Term real) { return ((real.bits() + lowDigits / 2) & -lowDigits).asReal(); };
  Term xHead = head(x);
  Term yHead = head(y);
  Term xTail = x - xHead;
  Term yTail = y - yHead;
  Term product = x * y;
  Term productError = xHead * yHead - product + xHead * yTail + xTail * yHead + xTail * yTail;
  Term sum = product + z;
  Term added = sum - product;
  Term error = (product - (sum - added)) + (z - added) + productError;
  // Adding no error could still lose the sign of a zero.
  return ((error != 0.0) & (error.call(Intrinsic::fabs) < HUGE_VAL)).choose(sum + error, sum);
}

/// Corrects the device's own root, which may be some ulp off, by the exact remainder.
Term exactSqrt(Term x) {
  RealFormat format(x.width());
  int fractionBits = format.fractionBits;
  Term bits = x.bits();
  Unpacked number = unpack(bits & ~format.sign, format);
  Term mantissa = number.mantissa >> (format.width - 1 - fractionBits);
  Term exponent = number.exponent + (format.width - 1);
  Term isOdd = exponent & 1;
  auto withExponent = [&](Term power, Term digits) {
    return ((power + (format.bias - 1)) << fractionBits) + digits;
  };

  Term reduced = withExponent(isOdd, mantissa).asReal();
  Term estimate = reduced.call(Intrinsic::sqrt);
  // Vulkan promises a double's root only a float's precision.
  for (int step = 0; step < (format.width == 64 ? 2 : 0); ++step)
    estimate = (estimate + reduced / estimate) * 0.5;

  // The square's high half is lost, but the remainder is small.
  Term square = mantissa << isOdd << fractionBits;
  Term root = estimate.bits() - (uint64_t(format.bias - 1) << fractionBits);
  Term error =
      (square - root * root).cast(Instruction::SIToFP, x.type()) * std::ldexp(0.5, -fractionBits) / estimate;
  root = root + error.call(Intrinsic::rint).cast(Instruction::FPToSI, bits.type());
  Term remainder = square - root * root;
  root = root + root.signedLess(remainder).resize(format.width) -
         remainder.signedLess(-root + 1).resize(format.width);

  Term special = (((bits << 1) == 0) | (bits == format.infinity)).choose(bits, format.quietNan);
  return (bits - 1 < format.infinity - 1)
      .choose(withExponent(exponent.signedShiftRight(1), root), special)
      .asReal();
}

void defineFma(Function& function, IRBuilderBase& builder, Term (*emulate)(Term, Term, Term)) {
  auto argument = [&](unsigned position) { return Term(builder, function.getArg(position)); };
  BasicBlock* fused = BasicBlock::Create(function.getContext(), "fused", &function);
  BasicBlock* emulated = BasicBlock::Create(function.getContext(), "emulated", &function);
  Value* isFused = emitShaderOp(builder, ShaderOp::HasFusedFma, builder.getInt1Ty(), {});
  // A NaN needs no care. The branch that this leaves ends lavapipe's search for values that all threads
  // share, whose time would grow exponentially along a polynomial.
  builder.CreateCondBr(builder.CreateOr(isFused, builder.CreateFCmpUNO(argument(0), argument(0))), fused,
                       emulated);
  builder.SetInsertPoint(fused);
  builder.CreateRet(builder.CreateFMA(argument(0), argument(1), argument(2)));
  builder.SetInsertPoint(emulated);
  builder.CreateRet(emulate(argument(0), argument(1), argument(2)));
}

Function* exactFunction(IntrinsicInst& call) {
  bool isFma = call.getIntrinsicID() == Intrinsic::fma;
  bool isDouble = call.getType()->isDoubleTy();
  bool mayBeNear = isFma && isDouble && call.hasApproxFunc();
  std::string name =
      std::string(mayBeNear ? "near." : "exact.") + (isFma ? "fma" : "sqrt") + (isDouble ? "64" : "32");
  if (Function* known = call.getModule()->getFunction(name))
    return known;
  auto* function =
      Function::Create(call.getFunctionType(), Function::InternalLinkage, name, call.getModule());
  function->setDoesNotAccessMemory();
  IRBuilder<> builder(BasicBlock::Create(call.getContext(), "start", function));
  if (isFma)
    defineFma(*function, builder, mayBeNear ? nearlyExactFma : exactFma);
  else
    builder.CreateRet(exactSqrt({builder, function->getArg(0)}));
  return function;
}

} // namespace

void makeMathExact(ShaderForm& shader, const Abilities& abilities) {
  rewriteInstructions(
      shader.kernel.functions(), [&](IRBuilderBase& builder, Instruction& instruction) -> Value* {
        auto* call = dyn_cast<IntrinsicInst>(&instruction);
        Intrinsic::ID id = call ? call->getIntrinsicID() : Intrinsic::not_intrinsic;
        bool isInexact = id == Intrinsic::fma ? !abilities.hasFusedFma
                                              : id == Intrinsic::sqrt && (call->getType()->isFloatTy() ||
                                                                          !abilities.roundsDoubleSqrt);
        return isInexact ? builder.CreateCall(exactFunction(*call), SmallVector<Value*, 3>(call->args()))
                         : nullptr;
      });
}

} // namespace reamp::compiler::shader
