#include "compiler/targets/cpu/native_math.h"

#include "compiler/kernel/intrinsics.h"

#include <limits>
#include <numbers>

using namespace llvm;

namespace reamp::compiler {
namespace {

constexpr unsigned kFractionBits = 23;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// Adding it rounds a small float to an integer, which the sum then holds in its low bits.
constexpr double kRounder = 1.5 * (1 << kFractionBits);

/// Each function reduces its argument to a range in which a few terms of the power series reach the
/// precision of a float.
class NativeMath : IRBuilder<> {
public:
  using IRBuilder<>::IRBuilder;

  Value* emit(NativeFunction function, Value* x) {
    switch (function) {
    case NativeFunction::Sin:
      return shiftedSine(x, 0);
    case NativeFunction::Cos:
      return shiftedSine(x, 0.5);
    case NativeFunction::Exp2:
      return exp2(x);
    case NativeFunction::Log2:
      return log2(x);
    case NativeFunction::Sqrt:
      return CreateUnaryIntrinsic(Intrinsic::sqrt, x);
    case NativeFunction::Rsqrt:
      return reciprocalRoot(x);
    }
    llvm_unreachable("unknown native function");
  }

private:
  Constant* real(double value) { return ConstantFP::get(getFloatTy(), value); }
  Value* bitsOf(Value* value) { return CreateBitCast(value, getInt32Ty()); }
  Value* fromBits(Value* bits) { return CreateBitCast(bits, getFloatTy()); }
  Value* multiplyAdd(Value* a, Value* b, Value* c) {
    return CreateIntrinsic(getFloatTy(), Intrinsic::fmuladd, {a, b, c});
  }

  /// The flag lets a level that has a good estimate use it.
  Value* reciprocalRoot(Value* x) {
    FastMathFlags approximate;
    approximate.setApproxFunc();
    return CreateFDivFMF(real(1), CreateUnaryIntrinsic(Intrinsic::sqrt, x), approximate);
  }

  /// NaN passes through.
  Value* clamp(Value* x, double low, double high) {
    Value* raised = CreateSelect(CreateFCmpOGT(real(low), x), real(low), x);
    return CreateSelect(CreateFCmpOLT(real(high), raised), real(high), raised);
  }

  /// The first term is `first`, and term n is the one before it times `x * ratio(n)`.
  Value* series(Value* x, unsigned terms, double first, function_ref<double(double)> ratio) {
    SmallVector<double> coefficients{first};
    while (coefficients.size() < terms)
      coefficients.push_back(coefficients.back() * ratio(coefficients.size()));
    Value* sum = real(coefficients.pop_back_val());
    for (double coefficient : reverse(coefficients))
      sum = multiplyAdd(sum, x, real(coefficient));
    return sum;
  }

  /// sin(x + shift * pi), as plus or minus the sine of x less a multiple of pi.
  Value* shiftedSine(Value* x, double shift) {
    Value* rounded = CreateFAdd(multiplyAdd(x, real(std::numbers::inv_pi), real(shift)), real(kRounder));
    Value* multiple = CreateFSub(CreateFSub(rounded, real(kRounder)), real(shift));
    // The first two parts of pi are so short that their multiples are exact.
    constexpr double high = 201.0 / 64;
    constexpr double middle = 2029.0 / (1 << 21);
    Value* rest = x;
    for (double part : {high, middle, std::numbers::pi - high - middle})
      rest = multiplyAdd(multiple, real(-part), rest);
    // Where x is too large to reduce, the result still lies between -1 and 1. Infinity has become NaN.
    rest = clamp(rest, -1.58, 1.58);
    Value* sine = CreateFMul(
        rest, series(CreateFMul(rest, rest), 6, 1, [](double n) { return -1 / (2 * n * (2 * n + 1)); }));
    return fromBits(CreateXor(bitsOf(clamp(sine, -1, 1)), CreateShl(bitsOf(rounded), 31)));
  }

  Value* exp2(Value* x) {
    Value* bounded = clamp(x, -160, 160);
    Value* rounded = CreateFAdd(bounded, real(kRounder));
    Value* fraction = CreateFSub(bounded, CreateFSub(rounded, real(kRounder)));
    Value* result = series(fraction, 7, 1, [](double n) { return std::numbers::ln2 / n; });
    // Scaling in two halves overflows and underflows as it should.
    Value* exponent = CreateSub(bitsOf(rounded), bitsOf(real(kRounder)));
    Value* half = CreateAShr(exponent, 1);
    for (Value* part : {half, CreateSub(exponent, half)})
      result = CreateFMul(result, fromBits(CreateAdd(CreateShl(part, kFractionBits), bitsOf(real(1)))));
    return result;
  }

  /// With m between sqrt(1/2) and sqrt(2), ln(m) is 2 atanh((m - 1) / (m + 1)).
  Value* log2(Value* x) {
    Value* exponent = CreateAShr(CreateSub(bitsOf(x), bitsOf(real(std::numbers::sqrt2 / 2))), kFractionBits);
    Value* mantissa = fromBits(CreateSub(bitsOf(x), CreateShl(exponent, kFractionBits)));
    Value* ratio = CreateFDiv(CreateFSub(mantissa, real(1)), CreateFAdd(mantissa, real(1)));
    Value* factor = series(CreateFMul(ratio, ratio), 4, 2 * std::numbers::log2e,
                           [](double n) { return (2 * n - 1) / (2 * n + 1); });
    Value* result = multiplyAdd(ratio, factor, CreateSIToFP(exponent, getFloatTy()));
    // As on Direct3D, a denormal counts as 0.
    result =
        CreateSelect(CreateFCmpOLT(x, real(std::numeric_limits<float>::min())), real(-kInfinity), result);
    result = CreateSelect(CreateFCmpOEQ(x, real(kInfinity)), x, result);
    return CreateSelect(CreateFCmpULT(x, real(0)), ConstantFP::getNaN(getFloatTy()), result);
  }
};

} // namespace

void expandNativeMath(Function& function) {
  for (CallInst* call : findOps(function, {Op::Native}))
    replaceInstruction(
        call, NativeMath(call).emit(static_cast<NativeFunction>(selectorOf(call)), call->getArgOperand(1)));
}

} // namespace reamp::compiler
