// HLSL's intrinsic functions, which glslang writes as those of GLSL.std.450.
#include "compiler/frontend/hlsl/translator.h"

#include <glslang/SPIRV/GLSL.std.450.h>

#include <numbers>

namespace reamp::compiler::hlsl {
namespace {

namespace Intrinsic = llvm::Intrinsic;

constexpr std::pair<uint32_t, Intrinsic::ID> kDirectIntrinsics[] = {
    {GLSLstd450Round, Intrinsic::rint},  {GLSLstd450RoundEven, Intrinsic::rint},
    {GLSLstd450Trunc, Intrinsic::trunc}, {GLSLstd450FAbs, Intrinsic::fabs},
    {GLSLstd450Floor, Intrinsic::floor}, {GLSLstd450Ceil, Intrinsic::ceil},
    {GLSLstd450Sqrt, Intrinsic::sqrt},   {GLSLstd450FMin, Intrinsic::minnum},
    {GLSLstd450NMin, Intrinsic::minnum}, {GLSLstd450FMax, Intrinsic::maxnum},
    {GLSLstd450NMax, Intrinsic::maxnum}, {GLSLstd450UMin, Intrinsic::umin},
    {GLSLstd450UMax, Intrinsic::umax},   {GLSLstd450SMin, Intrinsic::smin},
    {GLSLstd450SMax, Intrinsic::smax}};

/// Direct3D has these for floats only, and approximates them as AMP's fast_math does.
constexpr std::pair<uint32_t, const char*> kLibraryFunctions[] = {
    {GLSLstd450Sin, "__reamp_fast_sin"},
    {GLSLstd450Cos, "__reamp_fast_cos"},
    {GLSLstd450Tan, "__reamp_fast_tan"},
    {GLSLstd450Sinh, "__reamp_fast_sinh"},
    {GLSLstd450Cosh, "__reamp_fast_cosh"},
    {GLSLstd450Tanh, "__reamp_fast_tanh"},
    {GLSLstd450Exp, "__reamp_fast_exp"},
    {GLSLstd450Exp2, "__reamp_fast_exp2"},
    {GLSLstd450Log, "__reamp_fast_log"},
    {GLSLstd450Log2, "__reamp_fast_log2"},
    {GLSLstd450Pow, "__reamp_fast_pow"},
    {GLSLstd450InverseSqrt, "__reamp_fast_rsqrt"},
    {GLSLstd450Asin, "asinf"},
    {GLSLstd450Acos, "acosf"},
    {GLSLstd450Atan, "atanf"},
    {GLSLstd450Atan2, "atan2f"}};

} // namespace

llvm::Value* Translator::scalarIntrinsic(uint32_t number, llvm::ArrayRef<llvm::Value*> x) {
  llvm::Type* type = x[0]->getType();
  for (auto [own, id] : kDirectIntrinsics)
    if (own == number)
      return builder_.CreateIntrinsic(type, id, x);
  for (auto [own, name] : kLibraryFunctions) {
    if (own == number) {
      const Scalars floats(llvm::map_range(
          x, [&](llvm::Value* each) { return builder_.CreateFPCast(each, builder_.getFloatTy()); }));
      return builder_.CreateFPCast(callLibrary(name, builder_.getFloatTy(), floats), type);
    }
  }

  auto real = [&](double value) { return llvm::ConstantFP::get(type, value); };
  auto apply = [&](uint32_t other, llvm::ArrayRef<llvm::Value*> operands) {
    return scalarIntrinsic(other, operands);
  };
  auto signOf = [&](llvm::Value* above, llvm::Value* below) {
    return builder_.CreateSub(builder_.CreateZExt(above, builder_.getInt32Ty()),
                              builder_.CreateZExt(below, builder_.getInt32Ty()));
  };
  auto highestBit = [&](llvm::Value* bits) {
    return builder_.CreateSub(builder_.getInt32(31),
                              builder_.CreateBinaryIntrinsic(Intrinsic::ctlz, bits, builder_.getFalse()));
  };
  switch (number) {
  case GLSLstd450SAbs:
    return builder_.CreateBinaryIntrinsic(Intrinsic::abs, x[0], builder_.getFalse());
  case GLSLstd450FSign:
    return builder_.CreateSIToFP(
        signOf(builder_.CreateFCmpOGT(x[0], real(0)), builder_.CreateFCmpOLT(x[0], real(0))), type);
  case GLSLstd450SSign:
    return signOf(builder_.CreateICmpSGT(x[0], builder_.getInt32(0)), builder_.CreateIsNeg(x[0]));
  case GLSLstd450Fract:
    return builder_.CreateFSub(x[0], apply(GLSLstd450Floor, x));
  case GLSLstd450Radians:
    return builder_.CreateFMul(x[0], real(std::numbers::pi / 180));
  case GLSLstd450Degrees:
    return builder_.CreateFMul(x[0], real(180 / std::numbers::pi));
  case GLSLstd450FClamp:
  case GLSLstd450NClamp:
    return apply(GLSLstd450FMin, {apply(GLSLstd450FMax, {x[0], x[1]}), x[2]});
  case GLSLstd450UClamp:
    return apply(GLSLstd450UMin, {apply(GLSLstd450UMax, {x[0], x[1]}), x[2]});
  case GLSLstd450SClamp:
    return apply(GLSLstd450SMin, {apply(GLSLstd450SMax, {x[0], x[1]}), x[2]});
  case GLSLstd450FMix:
    return builder_.CreateFAdd(x[0], builder_.CreateFMul(x[2], builder_.CreateFSub(x[1], x[0])));
  case GLSLstd450Step:
    return builder_.CreateUIToFP(builder_.CreateFCmpOGE(x[1], x[0]), type);
  case GLSLstd450SmoothStep: {
    llvm::Value* span = builder_.CreateFSub(x[1], x[0]);
    llvm::Value* t = apply(GLSLstd450FClamp,
                           {builder_.CreateFDiv(builder_.CreateFSub(x[2], x[0]), span), real(0), real(1)});
    llvm::Value* square = builder_.CreateFMul(t, t);
    return builder_.CreateFMul(square, builder_.CreateFSub(real(3), builder_.CreateFAdd(t, t)));
  }
  case GLSLstd450Fma: // Also `mad`, which only doubles must fuse.
    return type->isIntegerTy()
               ? builder_.CreateAdd(builder_.CreateMul(x[0], x[1]), x[2])
               : builder_.CreateIntrinsic(type, type->isDoubleTy() ? Intrinsic::fma : Intrinsic::fmuladd, x);
  case GLSLstd450Ldexp:
    return builder_.CreateFMul(
        x[0],
        apply(GLSLstd450Exp2, {x[1]->getType()->isIntegerTy() ? builder_.CreateSIToFP(x[1], type) : x[1]}));
  case GLSLstd450FindILsb:
    return highestBit(builder_.CreateAnd(x[0], builder_.CreateNeg(x[0])));
  case GLSLstd450FindUMsb:
    return highestBit(x[0]);
  case GLSLstd450FindSMsb:
    return highestBit(builder_.CreateXor(x[0], builder_.CreateAShr(x[0], 31)));
  default:
    refuse("this intrinsic (GLSL.std.450's number " + std::to_string(number) + ")");
  }
}

llvm::Value* Translator::determinant(llvm::ArrayRef<llvm::Value*> matrix, unsigned size) {
  if (size == 1)
    return matrix[0];
  Scalars cofactors;
  for (unsigned skipped = 0; skipped < size; ++skipped) {
    Scalars minor;
    for (unsigned at = size; at < matrix.size(); ++at)
      if (at % size != skipped)
        minor.push_back(matrix[at]);
    llvm::Value* own = determinant(minor, size - 1);
    cofactors.push_back(skipped % 2 == 0 ? own : builder_.CreateFNeg(own));
  }
  return dot(matrix.take_front(size), cofactors);
}

std::optional<Scalars> Translator::geometricIntrinsic(uint32_t number, llvm::ArrayRef<Id> operands) {
  const Scalars& a = values_.at(operands[0]);
  const Scalars& b = values_.at(operands[operands.size() > 1]);
  auto real = [&](double value) { return llvm::ConstantFP::get(a[0]->getType(), value); };
  auto each = [&](auto compute) { return Scalars(llvm::map_range(llvm::seq(a.size()), compute)); };
  auto scaled = [&](const Scalars& vector, llvm::Value* factor) {
    return each([&](size_t i) { return builder_.CreateFMul(vector[i], factor); });
  };
  auto minus = [&](const Scalars& left, const Scalars& right) {
    return each([&](size_t i) { return builder_.CreateFSub(left[i], right[i]); });
  };
  auto length = [&](const Scalars& vector) { return scalarIntrinsic(GLSLstd450Sqrt, dot(vector, vector)); };
  switch (number) {
  case GLSLstd450Length:
    return Scalars{length(a)};
  case GLSLstd450Distance:
    return Scalars{length(minus(a, b))};
  case GLSLstd450Normalize:
    return scaled(a, scalarIntrinsic(GLSLstd450InverseSqrt, dot(a, a)));
  case GLSLstd450Cross:
    return each([&](size_t i) {
      llvm::Value* first = builder_.CreateFMul(a[(i + 1) % 3], b[(i + 2) % 3]);
      return builder_.CreateFSub(first, builder_.CreateFMul(a[(i + 2) % 3], b[(i + 1) % 3]));
    });
  case GLSLstd450FaceForward:
    return scaled(a, builder_.CreateSelect(builder_.CreateFCmpOLT(dot(b, values_.at(operands[2])), real(0)),
                                           real(1), real(-1)));
  case GLSLstd450Reflect:
    return minus(a, scaled(b, builder_.CreateFMul(dot(a, b), real(2))));
  case GLSLstd450Refract: {
    llvm::Value* ratio = scalar(operands[2]);
    llvm::Value* cosine = dot(a, b);
    llvm::Value* sineSquared = builder_.CreateFSub(real(1), builder_.CreateFMul(cosine, cosine));
    llvm::Value* rest =
        builder_.CreateFSub(real(1), builder_.CreateFMul(builder_.CreateFMul(ratio, ratio), sineSquared));
    llvm::Value* root = scalarIntrinsic(GLSLstd450Sqrt, rest);
    const Scalars along = scaled(a, ratio);
    const Scalars bent =
        minus(along, scaled(b, builder_.CreateFAdd(builder_.CreateFMul(ratio, cosine), root)));
    return each([&](size_t i) {
      return builder_.CreateSelect(builder_.CreateFCmpOLT(rest, real(0)), real(0), bent[i]);
    });
  }
  case GLSLstd450Determinant:
    return Scalars{determinant(a, types_.at(operands[0])->count)};
  default:
    return std::nullopt;
  }
}

Scalars Translator::translateIntrinsic(const Instruction& instruction) {
  const uint32_t number = instruction[3];
  const llvm::ArrayRef<Id> operands = instruction.words.drop_front(4);
  const Type& result = spirv_.type(instruction[0]);
  if (std::optional<Scalars> geometric = geometricIntrinsic(number, operands))
    return *geometric;
  const Scalars& x = values_.at(operands[0]);
  llvm::Type* word = builder_.getInt32Ty();
  Scalars first;
  Scalars second;
  switch (number) {
  case GLSLstd450PackHalf2x16:
    for (llvm::Value* real : x)
      first.push_back(callLibrary("__reamp_float_to_half", word, real));
    return {builder_.CreateOr(builder_.CreateShl(first[1], 16), first[0])};
  case GLSLstd450UnpackHalf2x16:
    for (llvm::Value* bits : {x[0], builder_.CreateLShr(x[0], 16)})
      first.push_back(callLibrary("__reamp_half_to_float", builder_.getFloatTy(), bits));
    return first;
  case GLSLstd450Modf:
    for (llvm::Value* real : x)
      first.push_back(builder_.CreateFSub(real, second.emplace_back(scalarIntrinsic(GLSLstd450Trunc, real))));
    store(places_.at(operands[1]), second);
    return first;
  case GLSLstd450FrexpStruct:
    for (llvm::Value* real : x) {
      llvm::Value* exponent = llvm::IRBuilder<>(&function_->getEntryBlock().front()).CreateAlloca(word);
      first.push_back(
          callLibrary(real->getType()->isFloatTy() ? "frexpf" : "frexp", real->getType(), {real, exponent}));
      second.push_back(builder_.CreateLoad(word, exponent));
    }
    first.append(second);
    return first;
  default:
    return eachScalar(result, operands, [&](llvm::Type*, llvm::ArrayRef<llvm::Value*> own) {
      return scalarIntrinsic(number, own);
    });
  }
}

} // namespace reamp::compiler::hlsl
