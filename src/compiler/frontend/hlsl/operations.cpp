#include "compiler/frontend/hlsl/translator.h"

namespace reamp::compiler::hlsl {
namespace {

using Code = llvm::Instruction;
using Test = llvm::CmpInst;

// glslang writes HLSL's remainders as the kinds that take the divisor's sign, but they take the dividend's.
constexpr std::pair<spv::Op, Code::BinaryOps> kArithmetic[] = {{spv::OpIAdd, Code::Add},
                                                               {spv::OpFAdd, Code::FAdd},
                                                               {spv::OpISub, Code::Sub},
                                                               {spv::OpFSub, Code::FSub},
                                                               {spv::OpIMul, Code::Mul},
                                                               {spv::OpFMul, Code::FMul},
                                                               {spv::OpUDiv, Code::UDiv},
                                                               {spv::OpSDiv, Code::SDiv},
                                                               {spv::OpFDiv, Code::FDiv},
                                                               {spv::OpUMod, Code::URem},
                                                               {spv::OpSRem, Code::SRem},
                                                               {spv::OpSMod, Code::SRem},
                                                               {spv::OpFRem, Code::FRem},
                                                               {spv::OpFMod, Code::FRem},
                                                               {spv::OpVectorTimesScalar, Code::FMul},
                                                               {spv::OpMatrixTimesScalar, Code::FMul},
                                                               {spv::OpShiftLeftLogical, Code::Shl},
                                                               {spv::OpShiftRightLogical, Code::LShr},
                                                               {spv::OpShiftRightArithmetic, Code::AShr},
                                                               {spv::OpBitwiseOr, Code::Or},
                                                               {spv::OpBitwiseXor, Code::Xor},
                                                               {spv::OpBitwiseAnd, Code::And},
                                                               {spv::OpLogicalOr, Code::Or},
                                                               {spv::OpLogicalAnd, Code::And}};

constexpr std::pair<spv::Op, Test::Predicate> kComparisons[] = {
    {spv::OpIEqual, Test::ICMP_EQ},
    {spv::OpINotEqual, Test::ICMP_NE},
    {spv::OpLogicalEqual, Test::ICMP_EQ},
    {spv::OpLogicalNotEqual, Test::ICMP_NE},
    {spv::OpUGreaterThan, Test::ICMP_UGT},
    {spv::OpSGreaterThan, Test::ICMP_SGT},
    {spv::OpUGreaterThanEqual, Test::ICMP_UGE},
    {spv::OpSGreaterThanEqual, Test::ICMP_SGE},
    {spv::OpULessThan, Test::ICMP_ULT},
    {spv::OpSLessThan, Test::ICMP_SLT},
    {spv::OpULessThanEqual, Test::ICMP_ULE},
    {spv::OpSLessThanEqual, Test::ICMP_SLE},
    {spv::OpFOrdEqual, Test::FCMP_OEQ},
    {spv::OpFOrdNotEqual, Test::FCMP_UNE},
    {spv::OpFUnordNotEqual, Test::FCMP_UNE},
    {spv::OpFOrdLessThan, Test::FCMP_OLT},
    {spv::OpFOrdGreaterThan, Test::FCMP_OGT},
    {spv::OpFOrdLessThanEqual, Test::FCMP_OLE},
    {spv::OpFOrdGreaterThanEqual, Test::FCMP_OGE}};

constexpr std::pair<spv::Op, Code::CastOps> kConversions[] = {{spv::OpConvertFToU, Code::FPToUI},
                                                              {spv::OpConvertFToS, Code::FPToSI},
                                                              {spv::OpConvertSToF, Code::SIToFP},
                                                              {spv::OpConvertUToF, Code::UIToFP},
                                                              {spv::OpBitcast, Code::BitCast}};

constexpr spv::Op kOtherScalarOperations[] = {
    spv::OpSNegate,  spv::OpFNegate,    spv::OpNot,       spv::OpLogicalNot, spv::OpSelect,
    spv::OpFConvert, spv::OpSConvert,   spv::OpUConvert,  spv::OpIsNan,      spv::OpIsInf,
    spv::OpBitCount, spv::OpBitReverse, spv::OpCopyObject};

template <class Key, class Meaning, size_t Size>
std::optional<Meaning> meaningOf(const std::pair<Key, Meaning> (&table)[Size],
                                 std::type_identity_t<Key> key) {
  const auto* found = std::ranges::find(table, key, &std::pair<Key, Meaning>::first);
  return found == std::end(table) ? std::nullopt : std::optional(found->second);
}

/// Where a part begins among the scalars of the whole.
size_t firstScalarOf(const Type* type, llvm::ArrayRef<uint32_t> path) {
  size_t first = 0;
  for (uint32_t step : path) {
    for (uint32_t earlier = 0; earlier < step; ++earlier)
      first += type->part(earlier).scalars;
    type = &type->part(step);
  }
  return first;
}

Scalars transposed(llvm::ArrayRef<llvm::Value*> matrix, unsigned rows) {
  Scalars result;
  for (unsigned row = 0; row < rows; ++row)
    for (size_t at = row; at < matrix.size(); at += rows)
      result.push_back(matrix[at]);
  return result;
}

} // namespace

// A lone scalar serves every position.
Scalars
Translator::eachScalar(const Type& result, llvm::ArrayRef<Id> operands,
                       llvm::function_ref<llvm::Value*(llvm::Type*, llvm::ArrayRef<llvm::Value*>)> compute) {
  Scalars all;
  for (llvm::Type* type : result.flat()) {
    const Scalars own(llvm::map_range(
        operands, [&](Id operand) { return values_.at(operand)[all.size() % values_.at(operand).size()]; }));
    all.push_back(compute(type, own));
  }
  return all;
}

llvm::Value* Translator::translateScalar(spv::Op op, llvm::Type* result, llvm::ArrayRef<llvm::Value*> x) {
  if (std::optional<Code::BinaryOps> code = meaningOf(kArithmetic, op)) {
    if (*code == Code::FMul && result->isIntegerTy())
      code = Code::Mul;
    return builder_.CreateBinOp(*code, x[0],
                                Code::isShift(*code) ? builder_.CreateZExtOrTrunc(x[1], result) : x[1]);
  }
  if (const auto test = meaningOf(kComparisons, op))
    return builder_.CreateCmp(*test, x[0], x[1]);
  if (const auto cast = meaningOf(kConversions, op))
    return builder_.CreateCast(*cast, x[0], result);
  switch (op) {
  case spv::OpSNegate:
    return builder_.CreateNeg(x[0]);
  case spv::OpFNegate:
    return builder_.CreateFNeg(x[0]);
  case spv::OpNot:
  case spv::OpLogicalNot:
    return builder_.CreateNot(x[0]);
  case spv::OpSelect:
    return builder_.CreateSelect(x[0], x[1], x[2]);
  case spv::OpFConvert:
    return builder_.CreateFPCast(x[0], result);
  case spv::OpSConvert:
  case spv::OpUConvert:
    return builder_.CreateIntCast(x[0], result, op == spv::OpSConvert);
  case spv::OpIsNan:
  case spv::OpIsInf:
    return builder_.createIsFPClass(x[0], op == spv::OpIsNan ? llvm::fcNan : llvm::fcInf);
  case spv::OpBitCount:
  case spv::OpBitReverse:
    return builder_.CreateUnaryIntrinsic(
        op == spv::OpBitCount ? llvm::Intrinsic::ctpop : llvm::Intrinsic::bitreverse, x[0]);
  default:
    return x[0];
  }
}

llvm::Value* Translator::dot(llvm::ArrayRef<llvm::Value*> a, llvm::ArrayRef<llvm::Value*> b) {
  llvm::Value* sum = nullptr;
  for (auto [first, second] : llvm::zip(a, b)) {
    const bool isInteger = first->getType()->isIntegerTy();
    llvm::Value* product = builder_.CreateBinOp(isInteger ? Code::Mul : Code::FMul, first, second);
    sum = sum ? builder_.CreateBinOp(isInteger ? Code::Add : Code::FAdd, sum, product) : product;
  }
  return sum;
}

// A matrix is its columns. A vector on the left is one row, and on the right one column.
std::optional<Scalars> Translator::translateAlgebra(const Instruction& instruction) {
  auto operand = [&](size_t position) { return llvm::ArrayRef(values_.at(instruction[position])); };
  auto product = [&](unsigned rows) {
    const Scalars left = transposed(operand(2), rows);
    const size_t inner = left.size() / rows;
    Scalars result;
    for (size_t column = 0; column < operand(3).size(); column += inner)
      for (size_t row = 0; row < left.size(); row += inner)
        result.push_back(dot(llvm::ArrayRef(left).slice(row, inner), operand(3).slice(column, inner)));
    return result;
  };
  switch (instruction.op) {
  case spv::OpDot:
  case spv::OpVectorTimesMatrix:
    return product(1);
  case spv::OpOuterProduct:
    return product(operand(2).size());
  case spv::OpMatrixTimesVector:
  case spv::OpMatrixTimesMatrix:
    return product(types_.at(instruction[2])->element->count);
  case spv::OpTranspose:
    return transposed(operand(2), types_.at(instruction[2])->element->count);
  case spv::OpAny:
    return Scalars{builder_.CreateOr(operand(2))};
  case spv::OpAll:
    return Scalars{builder_.CreateAnd(operand(2))};
  default:
    return std::nullopt;
  }
}

std::optional<Scalars> Translator::translateComposite(const Instruction& instruction) {
  auto operand = [&](size_t position) { return values_.at(instruction[position]); };
  auto isAt = [&](size_t position, size_t number) {
    return builder_.CreateICmpEQ(scalar(instruction[position]), builder_.getInt32(number));
  };
  Scalars result;
  switch (instruction.op) {
  case spv::OpCompositeConstruct:
    for (Id part : instruction.words.drop_front(2))
      result.append(values_.at(part));
    return result;
  case spv::OpCompositeExtract:
    return Scalars(llvm::ArrayRef(values_.at(instruction[2]))
                       .slice(firstScalarOf(types_.at(instruction[2]), instruction.words.drop_front(3)),
                              spirv_.type(instruction[0]).scalars));
  case spv::OpCompositeInsert:
    result = operand(3);
    llvm::copy(operand(2),
               result.begin() + firstScalarOf(types_.at(instruction[3]), instruction.words.drop_front(4)));
    return result;
  case spv::OpVectorShuffle: {
    Scalars both = operand(2);
    both.append(operand(3));
    return Scalars(llvm::map_range(instruction.words.drop_front(4),
                                   [&](uint32_t number) { return both[number % both.size()]; }));
  }
  case spv::OpVectorExtractDynamic:
    result = {llvm::Constant::getNullValue(scalar(instruction[2])->getType())};
    for (auto [number, part] : llvm::enumerate(values_.at(instruction[2])))
      result[0] = builder_.CreateSelect(isAt(3, number), part, result[0]);
    return result;
  case spv::OpVectorInsertDynamic:
    for (llvm::Value* part : operand(2))
      result.push_back(builder_.CreateSelect(isAt(4, result.size()), scalar(instruction[3]), part));
    return result;
  default:
    return translateAlgebra(instruction);
  }
}

std::optional<Scalars> Translator::translateOperation(const Instruction& instruction) {
  const spv::Op op = instruction.op;
  if (!meaningOf(kArithmetic, op) && !meaningOf(kComparisons, op) && !meaningOf(kConversions, op) &&
      !llvm::is_contained(kOtherScalarOperations, op))
    return translateComposite(instruction);
  if (op == spv::OpBitcast && values_.at(instruction[2]).size() != spirv_.type(instruction[0]).scalars) {
    // Only `asdouble` changes the number of scalars.
    auto half = [&](unsigned number) {
      return builder_.CreateZExt(values_.at(instruction[2])[number], builder_.getInt64Ty());
    };
    return Scalars{builder_.CreateBitCast(builder_.CreateOr(builder_.CreateShl(half(1), 32), half(0)),
                                          builder_.getDoubleTy())};
  }
  return eachScalar(
      spirv_.type(instruction[0]), instruction.words.drop_front(2),
      [&](llvm::Type* type, llvm::ArrayRef<llvm::Value*> x) { return translateScalar(op, type, x); });
}

} // namespace reamp::compiler::hlsl
