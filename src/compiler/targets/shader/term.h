#pragma once

#include <llvm/IR/IRBuilder.h>

namespace reamp::compiler::shader {

/// A value whose operators emit instructions, so that an expansion reads as the formula that it is. Integers
/// are unsigned unless a function's name says otherwise, and a plain number takes the other operand's type.
class Term {
public:
  Term(llvm::IRBuilderBase& builder, llvm::Value* value) : builder_(&builder), value_(value) {}

  operator llvm::Value*() const { return value_; }
  llvm::Type* type() const { return value_->getType(); }
  unsigned width() const { return type()->getScalarSizeInBits(); }

  Term like(Term other) const { return other; }
  Term like(double number) const { return with(llvm::ConstantFP::get(type(), number)); }
  Term like(const llvm::APInt& number) const { return with(builder_->getInt(number)); }
  Term like(std::integral auto number) const { return like(llvm::APInt(64, number).trunc(width())); }

  Term operator+(const auto& other) const { return apply(Code::Add, Code::FAdd, like(other)); }
  Term operator-(const auto& other) const { return apply(Code::Sub, Code::FSub, like(other)); }
  Term operator*(const auto& other) const { return apply(Code::Mul, Code::FMul, like(other)); }
  Term operator/(const auto& other) const { return apply(Code::UDiv, Code::FDiv, like(other)); }
  Term operator%(const auto& other) const { return with(builder_->CreateURem(value_, like(other))); }
  Term operator&(const auto& other) const { return with(builder_->CreateAnd(value_, like(other))); }
  Term operator|(const auto& other) const { return with(builder_->CreateOr(value_, like(other))); }
  Term operator^(const auto& other) const { return with(builder_->CreateXor(value_, like(other))); }
  Term operator<<(const auto& other) const { return with(builder_->CreateShl(value_, like(other))); }
  Term operator>>(const auto& other) const { return with(builder_->CreateLShr(value_, like(other))); }
  Term operator~() const { return with(builder_->CreateNot(value_)); }
  Term operator-() const { return like(0) - *this; }

  Term operator==(const auto& other) const { return compare(Test::ICMP_EQ, Test::FCMP_OEQ, like(other)); }
  Term operator!=(const auto& other) const { return compare(Test::ICMP_NE, Test::FCMP_UNE, like(other)); }
  Term operator<(const auto& other) const { return compare(Test::ICMP_ULT, Test::FCMP_OLT, like(other)); }
  Term operator>(const auto& other) const { return compare(Test::ICMP_UGT, Test::FCMP_OGT, like(other)); }
  Term operator>=(const auto& other) const { return compare(Test::ICMP_UGE, Test::FCMP_OGE, like(other)); }

  Term signedLess(const auto& other) const { return with(builder_->CreateICmpSLT(value_, like(other))); }
  Term signedShiftRight(const auto& other) const { return with(builder_->CreateAShr(value_, like(other))); }

  /// `*this ? yes : no`
  Term choose(Term yes, const auto& no) const {
    return with(builder_->CreateSelect(value_, yes, yes.like(no)));
  }

  Term call(llvm::Intrinsic::ID id) const { return with(builder_->CreateUnaryIntrinsic(id, value_)); }
  Term call(llvm::Intrinsic::ID id, const auto& other) const {
    return with(builder_->CreateBinaryIntrinsic(id, value_, like(other)));
  }
  Term leadingZeros() const { return call(llvm::Intrinsic::ctlz, with(builder_->getFalse())); }

  Term resize(unsigned bits) const {
    return with(builder_->CreateZExtOrTrunc(value_, builder_->getIntNTy(bits)));
  }
  Term cast(llvm::Instruction::CastOps op, llvm::Type* to) const {
    return with(builder_->CreateCast(op, value_, to));
  }
  Term bits() const { return cast(Code::BitCast, builder_->getIntNTy(width())); }
  Term asReal() const {
    return cast(Code::BitCast, width() == 32 ? builder_->getFloatTy() : builder_->getDoubleTy());
  }

private:
  using Code = llvm::Instruction;
  using Test = llvm::CmpInst;

  Term with(llvm::Value* value) const { return {*builder_, value}; }
  Term apply(Code::BinaryOps integer, Code::BinaryOps real, Term other) const {
    return with(builder_->CreateBinOp(type()->isIntegerTy() ? integer : real, value_, other));
  }
  Term compare(Test::Predicate integer, Test::Predicate real, Term other) const {
    return with(builder_->CreateCmp(type()->isIntegerTy() ? integer : real, value_, other));
  }

  llvm::IRBuilderBase* builder_;
  llvm::Value* value_;
};

/// Where the parts of a float or a double lie in its bits.
struct RealFormat {
  explicit RealFormat(unsigned bits)
      : width(bits), fractionBits(bits == 32 ? 23 : 52), bias(bits == 32 ? 127 : 1023),
        sign(uint64_t{1} << (bits - 1)), smallestNormal(uint64_t{1} << fractionBits),
        infinity(sign - smallestNormal), quietNan(infinity | smallestNormal >> 1) {}

  int width;
  int fractionBits;
  int bias;
  uint64_t sign;
  uint64_t smallestNormal;
  uint64_t infinity;
  uint64_t quietNan;
};

} // namespace reamp::compiler::shader
