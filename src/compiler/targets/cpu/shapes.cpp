#include "compiler/targets/cpu/shapes.h"

#include "compiler/kernel/intrinsics.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reamp::compiler {
namespace {

using Rule = Shape::Rule;

// Beyond these, checking a guess costs more than it can save.
constexpr unsigned kDeepestGuess = 12;
constexpr int64_t kLargestGuess = 1 << 20;

bool isIndexType(const Type* type) {
  return type->isIntegerTy(32) || type->isIntegerTy(64);
}

bool isSmall(int64_t stride) {
  return -kLargestGuess <= stride && stride <= kLargestGuess;
}

User::const_op_range inputsOf(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call ? call->args() : instruction.operands();
}

/// Where paths disagree, the one that steps forward is the interior and the others are the edges.
Shape likelier(Shape first, Shape second) {
  auto rank = [](Shape shape) {
    return !shape.hasStride() ? 0 : shape.stride < 0 ? 1 : shape.stride == 0 ? 2 : 3;
  };
  return rank(second) > rank(first) ? second : first;
}

} // namespace

Shapes::Shapes(const Sequence& body, unsigned width, Seeds seeds)
    : divergence_(body,
                  [&](const Value* value) {
                    std::optional<Shape> seed = seeds(value);
                    return width > 1 && seed && !seed->isUniform();
                  }),
      width_(width) {
  Function& function = *body.front().block->getParent();
  std::vector<const Instruction*> derived;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    for (const Instruction& instruction : *block) {
      if (!divergence_.isVarying(&instruction))
        continue;
      if (std::optional<Shape> seed = seeds(&instruction))
        shapes_[&instruction] = *seed;
      else
        derived.push_back(&instruction);
    }
  }

  // A phi first trusts the values that come from before its loop, and gives up if a later one disagrees.
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Instruction* instruction : derived) {
      Shape shape = exactShape(*instruction);
      auto [entry, isNew] = shapes_.try_emplace(instruction, shape);
      changed |= isNew;
      if (entry->second.isExact() && entry->second != shape) {
        entry->second = {};
        changed = true;
      }
    }
  }

  for (const Instruction* instruction : derived)
    if (!of(instruction).isExact())
      shapes_[instruction] = guessedShape(*instruction);
}

Shape Shapes::of(const Value* value) const {
  return divergence_.isVarying(value) ? shapes_.lookup(value) : Shape::exact(0);
}

/// The stride of an operation that is linear in operands which all have strides.
std::optional<int64_t> Shapes::linearStride(const Instruction& instruction) const {
  if (!isIndexType(instruction.getType()))
    return std::nullopt;
  auto stride = [&](unsigned operand) {
    return static_cast<uint64_t>(of(instruction.getOperand(operand)).stride);
  };
  auto wrapped = [&](uint64_t value) {
    return SignExtend64(value, instruction.getType()->getIntegerBitWidth());
  };
  const APInt* constant = nullptr;
  if (instruction.getOpcode() == Instruction::Add)
    return wrapped(stride(0) + stride(1));
  if (instruction.getOpcode() == Instruction::Sub)
    return wrapped(stride(0) - stride(1));
  if (instruction.getOpcode() == Instruction::Trunc)
    return wrapped(stride(0));
  if (!isa<BinaryOperator>(instruction) || !match(instruction.getOperand(1), m_APInt(constant)))
    return std::nullopt;
  if (instruction.getOpcode() == Instruction::Mul)
    return wrapped(stride(0) * constant->getZExtValue());
  if (instruction.getOpcode() == Instruction::Shl && constant->ult(constant->getBitWidth()))
    return wrapped(stride(0) << constant->getZExtValue());
  if (instruction.getOpcode() == Instruction::Xor && constant->isAllOnes())
    return wrapped(-stride(0));
  if (instruction.getOpcode() == Instruction::And && constant->isNegatedPowerOf2() &&
      (stride(0) & ~constant->getSExtValue()) == 0)
    return wrapped(stride(0));
  return std::nullopt;
}

Shape Shapes::exactShape(const Instruction& instruction) const {
  const auto* phi = dyn_cast<PHINode>(&instruction);
  const auto* choice = dyn_cast<SelectInst>(&instruction);
  if (!isIndexType(instruction.getType()) || (phi && divergence_.isDivergentJoin(phi->getParent())) ||
      (choice && divergence_.isVarying(choice->getCondition())))
    return {};
  if (!phi && !choice) {
    bool areExact = all_of(inputsOf(instruction), [&](const Value* input) { return of(input).isExact(); });
    std::optional<int64_t> stride = areExact ? linearStride(instruction) : std::nullopt;
    return stride ? Shape::exact(*stride) : Shape{};
  }
  std::optional<Shape> common;
  for (const Value* input : drop_begin(instruction.operands(), choice ? 1 : 0)) {
    if (divergence_.isVarying(input) && isa<Instruction>(input) && !shapes_.contains(input))
      continue;
    if (common && *common != of(input))
      return {};
    common = of(input);
  }
  return common.value_or(Shape{});
}

Shape Shapes::guessedShape(const Instruction& instruction) const {
  if (!instruction.getType()->isIntegerTy())
    return {};
  Shape guess = guessByOperation(instruction);
  for (const Value* input : inputsOf(instruction))
    guess.depth = guess.rule == Rule::Compared ? 1 : std::max(guess.depth, of(input).depth + 1);
  return guess.hasStride() && isSmall(guess.stride) && guess.depth <= kDeepestGuess ? guess : Shape{};
}

Shape Shapes::guessByOperation(const Instruction& instruction) const {
  auto operand = [&](unsigned position) { return of(instruction.getOperand(position)); };
  if (isa<PHINode>(instruction)) {
    Shape best;
    for (const Value* input : instruction.operands())
      best = likelier(best, of(input));
    return best.stride > 0 && isIndexType(instruction.getType()) ? Shape{Rule::Compared, best.stride}
                                                                 : Shape{};
  }
  if (!all_of(inputsOf(instruction),
              [&](const Value* input) { return of(input).hasStride() && isSmall(of(input).stride); }))
    return {};
  if (isa<SelectInst>(instruction))
    return {Rule::Selected, likelier(operand(1), operand(2)).stride};
  if (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction))
    return {};

  // An inactive lane's divisor could trap.
  if (instruction.isIntDivRem() && divergence_.isVarying(instruction.getOperand(1)))
    return {};
  if (all_of(inputsOf(instruction), [&](const Value* input) { return of(input).stride == 0; }))
    return {Rule::Inherited, 0};
  if (std::optional<int64_t> stride = linearStride(instruction))
    return {Rule::Inherited, *stride};
  if (const auto* comparison = dyn_cast<ICmpInst>(&instruction))
    return {comparison->isEquality() ? Rule::Equality : Rule::Monotonic, 0};
  if (!isIndexType(instruction.getType()))
    return {};
  if (isa<MinMaxIntrinsic>(instruction))
    return {Rule::Extreme, likelier(operand(0), operand(1)).stride};
  if (isa<ZExtInst, SExtInst>(instruction))
    return {Rule::Monotonic, operand(0).stride};

  // A quotient stays, and a remainder steps, until the dividend passes a multiple of the divisor.
  if (!isa<BinaryOperator>(instruction) || !operand(1).isUniform() || operand(0).stride <= 0)
    return {};
  const APInt* constant = nullptr;
  uint64_t period =
      match(instruction.getOperand(1), m_APInt(constant)) ? constant->getZExtValue() : UINT64_MAX;
  bool isRemainder = is_contained({Instruction::URem, Instruction::SRem}, instruction.getOpcode());
  if (match(&instruction, m_Shr(m_Value(), m_Value())) && constant) {
    period = uint64_t{1} << (period & 63);
  } else if (instruction.getOpcode() == Instruction::And && constant && constant->isMask()) {
    isRemainder = true;
    ++period;
  } else if (!instruction.isIntDivRem()) {
    return {};
  }
  if (period < static_cast<uint64_t>(operand(0).stride) * width_)
    return {};
  return {Rule::Monotonic, isRemainder ? operand(0).stride : 0};
}

} // namespace reamp::compiler
