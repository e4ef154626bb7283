#include "compiler/lowering/element_index.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include <numeric>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reamp::compiler {
namespace {

constexpr unsigned kDeepestProduct = 4;
constexpr size_t kMostOffsetTerms = 16;

bool matchSum(Value* value, Value*& left, Value*& right) {
  return match(value, m_AddLike(m_Value(left), m_Value(right))) ||
         match(value, m_Sub(m_Value(left), m_Value(right)));
}

/// LLVM also writes a multiple of a number's low half as a shift with a mask, or as two shifts.
bool matchProduct(Value* value, Value*& left, Value*& right) {
  uint64_t up = 0;
  uint64_t other = 0;
  auto times = [&](uint64_t count) {
    right = ConstantInt::get(value->getType(), uint64_t{1} << count);
    return true;
  };
  if (match(value, m_Shl(m_Value(left), m_ConstantInt(up))) && up < 31)
    return times(up);
  if (match(value, m_AShr(m_Shl(m_Value(left), m_SpecificInt(32)), m_ConstantInt(other))) && other > 1 &&
      other <= 32)
    return times(32 - other);
  if (match(value, m_And(m_Shl(m_Value(left), m_ConstantInt(up)), m_ConstantInt(other))) && up < 31 &&
      other == uint64_t{UINT32_MAX} << up)
    return times(up);
  return match(value, m_Mul(m_Value(left), m_Value(right)));
}

int64_t collectTerms(Value* offset, SmallVectorImpl<Value*>& terms) {
  int64_t constant = 0;
  size_t seen = 0;
  for (SmallVector<Value*> pending{offset}; !pending.empty();) {
    Value* value = pending.pop_back_val();
    Value* left = nullptr;
    Value* right = nullptr;
    if (const auto* number = dyn_cast<ConstantInt>(value))
      constant = static_cast<int64_t>(constant + number->getZExtValue());
    else if (++seen < kMostOffsetTerms && match(value, m_AddLike(m_Value(left), m_Value(right))))
      pending.append({right, left});
    else
      terms.push_back(value);
  }
  return constant;
}

} // namespace

uint64_t OffsetDivider::commonDivisor(Value* value, uint64_t most, unsigned depth) const {
  SmallPtrSet<Value*, 16> seen;
  for (SmallVector<Value*> pending{value}; !pending.empty() && most != 1;) {
    Value* next = pending.pop_back_val();
    Value* left = nullptr;
    Value* right = nullptr;
    if (!seen.insert(next).second)
      continue;
    if (matchSum(next, left, right) || match(next, m_Select(m_Value(), m_Value(left), m_Value(right))))
      pending.append({left, right});
    else if (auto* phi = dyn_cast<PHINode>(next))
      append_range(pending, phi->incoming_values());
    else
      most = divisorOfTerm(next, most, depth);
  }
  return most;
}

uint64_t OffsetDivider::divisorOfTerm(Value* term, uint64_t most, unsigned depth) const {
  Value* left = nullptr;
  Value* right = nullptr;
  if (const auto* number = dyn_cast<ConstantInt>(term))
    return std::gcd(number->getValue().abs().getZExtValue(), most);
  if (depth < kDeepestProduct && matchProduct(term, left, right)) {
    const uint64_t first = commonDivisor(right, most, depth + 1);
    return first * commonDivisor(left, most / first, depth + 1);
  }
  if (!term->getType()->isIntegerTy(64))
    return 1;
  if (match(term, m_ZExtOrSExt(m_Value(left))) && left->getType()->isIntegerTy(32) &&
      matchProduct(left, left, right))
    return commonDivisor(right, most, kDeepestProduct);
  return std::gcd(uint64_t{1} << std::min(computeKnownBits(term, layout_).countMinTrailingZeros(), 31U),
                  most);
}

Value* OffsetDivider::quotient(Value* value, uint64_t divisor) {
  Type* word = Type::getInt32Ty(value->getContext());
  if (const auto* number = dyn_cast<ConstantInt>(value))
    return ConstantInt::get(word,
                            static_cast<uint32_t>(number->getSExtValue() / static_cast<int64_t>(divisor)));
  if (divisor == 1 && value->getType() == word)
    return value;
  if (auto known = quotients_.find({value, divisor}); known != quotients_.end())
    return known->second;
  if (auto* parameter = dyn_cast<Argument>(value)) {
    IRBuilder<> builder(&parameter->getParent()->getEntryBlock().front());
    return builder.CreateTrunc(builder.CreateExactSDiv(value, ConstantInt::get(value->getType(), divisor)),
                               word);
  }
  return quotients_[{value, divisor}] = emitQuotient(cast<Instruction>(*value), divisor);
}

Value* OffsetDivider::emitQuotient(Instruction& instruction, uint64_t divisor) {
  // Before the original, which stands after the quotients of its operands.
  IRBuilder<> builder(&instruction);
  Value* left = nullptr;
  Value* right = nullptr;
  if (auto* phi = dyn_cast<PHINode>(&instruction)) {
    PHINode* narrow = builder.CreatePHI(builder.getInt32Ty(), phi->getNumIncomingValues());
    quotients_[{phi, divisor}] = narrow;
    for (auto [incoming, block] : zip(phi->incoming_values(), phi->blocks()))
      narrow->addIncoming(quotient(incoming, divisor), block);
    return narrow;
  }
  if (matchSum(&instruction, left, right) ||
      match(&instruction, m_Select(m_Value(), m_Value(left), m_Value(right)))) {
    Value* first = quotient(left, divisor);
    Value* second = quotient(right, divisor);
    if (isa<SelectInst>(instruction))
      return builder.CreateSelect(instruction.getOperand(0), first, second);
    return instruction.getOpcode() == Instruction::Sub ? builder.CreateSub(first, second)
                                                       : builder.CreateAdd(first, second);
  }
  Value* inner = &instruction;
  if (match(inner, m_ZExtOrSExt(m_Value(left))) && left->getType()->isIntegerTy(32))
    inner = left;
  if (divisor == 1 && inner != &instruction)
    return inner;
  if (matchProduct(inner, left, right))
    if (const uint64_t first = commonDivisor(right, divisor);
        commonDivisor(left, divisor / first) == divisor / first) {
      Value* factor = quotient(right, first);
      return builder.CreateMul(quotient(left, divisor / first), factor);
    }
  builder.SetInsertPoint(instruction.getNextNode());
  Value* whole =
      divisor == 1 ? &instruction
                   : builder.CreateExactSDiv(&instruction, ConstantInt::get(instruction.getType(), divisor));
  return builder.CreateTrunc(whole, builder.getInt32Ty());
}

ElementIndex OffsetDivider::split(IRBuilderBase& builder, Value* offset, unsigned elementSize,
                                  unsigned accessSize) {
  SmallVector<Value*> terms;
  int64_t constant = collectTerms(offset, terms);
  auto divisorOfAll = [&](uint64_t most) {
    for (Value* term : terms)
      most = commonDivisor(term, most);
    return static_cast<unsigned>(most);
  };

  ElementIndex element{builder.getInt32(0), divisorOfAll(elementSize)};
  const bool isAligned = constant % accessSize == 0 && divisorOfAll(accessSize) == accessSize;
  if (!isAligned || element.scale % accessSize != 0)
    element.scale = isAligned ? accessSize : std::min(accessSize, 4U);
  if (isAligned)
    element.displacement = mod(constant, int64_t{element.scale});
  constant -= element.displacement;

  Value* rest = builder.getInt64(constant % element.scale);
  for (Value* term : terms) {
    if (commonDivisor(term, element.scale) == element.scale)
      element.index = builder.CreateAdd(quotient(term, element.scale), element.index);
    else
      rest = builder.CreateAdd(term, rest);
  }
  Value* restSteps =
      builder.CreateTrunc(builder.CreateAShr(rest, Log2_32(element.scale)), builder.getInt32Ty());
  element.index = builder.CreateAdd(builder.CreateAdd(element.index, restSteps),
                                    builder.getInt32(static_cast<uint32_t>(constant / element.scale)));
  return element;
}

} // namespace reamp::compiler
