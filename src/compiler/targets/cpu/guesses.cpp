#include "compiler/targets/cpu/guesses.h"

#include "compiler/targets/cpu/arithmetic.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace reamp::compiler {
namespace {

using Rule = Shape::Rule;

bool readsSigned(const Instruction& instruction) {
  if (const auto* comparison = dyn_cast<ICmpInst>(&instruction))
    return comparison->isSigned();
  return is_contained<unsigned>({Instruction::SExt, Instruction::SDiv, Instruction::SRem, Instruction::AShr},
                                instruction.getOpcode());
}

class GuessChecker {
public:
  explicit GuessChecker(LaneValues& values) : values_(values), lanes_(values.lanes) {}

  CheckedGuess check(Value* value) {
    if (values_.shapes.of(value).isExact())
      return {values_.first(value), nullptr};
    if (auto known = checked_.find(value); known != checked_.end())
      return known->second;
    CheckedGuess guess = checkByRule(*cast<Instruction>(value));
    return checked_[value] = guess;
  }

private:
  int64_t strideOf(const Value* value) const { return values_.shapes.of(value).stride; }

  Constant* span(Type* type, int64_t stride) const {
    return ConstantInt::getSigned(type, stride * (lanes_.width - 1));
  }

  Value* firstOf(Value* value) { return check(value).first; }

  Value* lastOf(Value* value) {
    return strideOf(value) == 0 ? firstOf(value)
                                : lanes_.CreateAdd(firstOf(value), span(value->getType(), strideOf(value)));
  }

  /// Whether the lanes from `first` on stay inside the type's range.
  Value* doesNotWrap(Value* first, int64_t stride, bool isSigned) {
    if (stride == 0)
      return nullptr;
    unsigned bits = first->getType()->getIntegerBitWidth();
    APInt end = isSigned ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits);
    CmpInst::Predicate within = isSigned ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE;
    if (stride < 0) {
      ++end;
      within = CmpInst::getSwappedPredicate(within);
    }
    return lanes_.CreateICmp(within, first,
                             lanes_.CreateSub(lanes_.getInt(end), span(first->getType(), stride)));
  }

  Value* operandsHold(Instruction& instruction) {
    Value* holds = nullptr;
    for (Value* operand : instruction.operands())
      holds = isa<Constant>(operand) ? holds : lanes_.both(holds, check(operand).holds);
    return holds;
  }

  Value* operandsHoldUnwrapped(Instruction& instruction, bool isSigned) {
    Value* holds = operandsHold(instruction);
    for (Value* operand : instruction.operands())
      holds = lanes_.both(holds, doesNotWrap(firstOf(operand), strideOf(operand), isSigned));
    return holds;
  }

  Value* atFirst(Instruction& instruction) {
    return emitScalarOperation(lanes_, instruction, [&](Value* operand) { return firstOf(operand); });
  }

  CheckedGuess checkByRule(Instruction& instruction) {
    switch (values_.shapes.of(&instruction).rule) {
    case Rule::Monotonic:
      return checkMonotonic(instruction);
    case Rule::Extreme:
      return checkExtreme(cast<MinMaxIntrinsic>(instruction));
    case Rule::Equality:
      return checkEquality(instruction);
    case Rule::Selected:
      return checkSelected(cast<SelectInst>(instruction));
    case Rule::Compared:
      return checkEveryLane(instruction);
    default:
      return {atFirst(instruction), operandsHold(instruction)};
    }
  }

  CheckedGuess checkMonotonic(Instruction& instruction) {
    Value* holds = operandsHoldUnwrapped(instruction, readsSigned(instruction));
    Value* first = atFirst(instruction);
    if (isa<CastInst>(instruction))
      return {first, holds};
    Value* last = emitScalarOperation(lanes_, instruction, [&](Value* operand) { return lastOf(operand); });
    Value* expected = lanes_.CreateAdd(first, span(first->getType(), strideOf(&instruction)));
    return {first, lanes_.both(holds, lanes_.CreateICmpEQ(last, expected))};
  }

  /// Whether an order between operands with different strides holds in all lanes, given their guesses.
  Value* isOrdered(CmpInst::Predicate order, Value* left, Value* right) {
    if (ICmpInst::isGT(order) || ICmpInst::isGE(order))
      return isOrdered(CmpInst::getSwappedPredicate(order), right, left);
    bool isSigned = CmpInst::isSigned(order);
    if (strideOf(left) > 0 && strideOf(right) == 0) {
      // One comparison with a bound that loops can hoist, which also rules out wrapping.
      Value* room = span(left->getType(), strideOf(left));
      if (ICmpInst::isLE(order))
        room = lanes_.CreateSub(room, ConstantInt::get(room->getType(), 1));
      Value* bound = lanes_.CreateBinaryIntrinsic(isSigned ? Intrinsic::ssub_sat : Intrinsic::usub_sat,
                                                  firstOf(right), room);
      return lanes_.CreateICmp(CmpInst::getStrictPredicate(order), firstOf(left), bound);
    }
    auto whereClosest = [&](Value* value) {
      return strideOf(left) > strideOf(right) ? lastOf(value) : firstOf(value);
    };
    Value* leftValue = whereClosest(left);
    Value* holds = lanes_.CreateICmp(order, leftValue, whereClosest(right));
    for (Value* operand : {left, right})
      holds = lanes_.both(holds, doesNotWrap(firstOf(operand), strideOf(operand), isSigned));
    return holds;
  }

  Value* isInAllLanes(Value* condition, bool wanted) {
    auto* comparison = dyn_cast<ICmpInst>(condition);
    if (comparison && values_.shapes.of(condition).rule == Rule::Monotonic) {
      CmpInst::Predicate order = wanted ? comparison->getPredicate() : comparison->getInversePredicate();
      Value* holds = operandsHold(*comparison);
      return lanes_.both(holds, isOrdered(order, comparison->getOperand(0), comparison->getOperand(1)));
    }
    CheckedGuess guess = check(condition);
    return lanes_.both(guess.holds, wanted ? guess.first : lanes_.CreateNot(guess.first));
  }

  CheckedGuess checkExtreme(MinMaxIntrinsic& extreme) {
    Value* winner = extreme.getLHS();
    Value* loser = extreme.getRHS();
    if (strideOf(winner) != strideOf(&extreme))
      std::swap(winner, loser);
    if (strideOf(winner) == strideOf(loser))
      return {atFirst(extreme), operandsHoldUnwrapped(extreme, extreme.isSigned())};
    Value* holds = operandsHold(extreme);
    Value* wins = isOrdered(CmpInst::getNonStrictPredicate(extreme.getPredicate()), winner, loser);
    return {firstOf(winner), lanes_.both(holds, wins)};
  }

  CheckedGuess checkEquality(Instruction& comparison) {
    Value* left = comparison.getOperand(0);
    Value* right = comparison.getOperand(1);
    Value* holds = operandsHold(comparison);
    if (strideOf(left) == strideOf(right))
      return {atFirst(comparison), holds};
    if (strideOf(left) < strideOf(right))
      std::swap(left, right);
    // The left side gains on the right, and catches it only if it is at most one span behind.
    Value* behind = lanes_.CreateSub(firstOf(right), firstOf(left));
    Value* neverEqual =
        lanes_.CreateICmpUGT(behind, span(behind->getType(), strideOf(left) - strideOf(right)));
    return {lanes_.getInt1(cast<ICmpInst>(comparison).getPredicate() == CmpInst::ICMP_NE),
            lanes_.both(holds, neverEqual)};
  }

  CheckedGuess checkSelected(SelectInst& choice) {
    bool trueFits = strideOf(choice.getTrueValue()) == strideOf(&choice);
    if (trueFits && strideOf(choice.getFalseValue()) == strideOf(&choice))
      return {atFirst(choice), operandsHold(choice)};
    CheckedGuess chosen = check(trueFits ? choice.getTrueValue() : choice.getFalseValue());
    return {chosen.first, lanes_.both(isInAllLanes(choice.getCondition(), trueFits), chosen.holds)};
  }

  CheckedGuess checkEveryLane(Instruction& instruction) {
    Value* first = values_.first(&instruction);
    Value* expected =
        lanes_.CreateAdd(lanes_.splat(first), lanes_.steps(first->getType(), strideOf(&instruction)));
    return {first, lanes_.all(lanes_.CreateICmpEQ(values_.vector(&instruction), expected))};
  }

  LaneValues& values_;
  Lanes& lanes_;
  DenseMap<Value*, CheckedGuess> checked_;
};

} // namespace

CheckedGuess checkGuess(LaneValues& values, Value* value) {
  return GuessChecker(values).check(value);
}

} // namespace reamp::compiler
