#include "compiler/lowering/value_ranges.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reamp::compiler {

constexpr unsigned kDeepestRange = 8;

ValueRanges::ValueRanges(Function& function)
    : analyses_(function), conditions_(&analyses_.assumptions, &function.getDataLayout()) {}

ConstantRange ValueRanges::known(Value* value, Instruction* position) {
  const SCEV* evolution = analyses_.evolution.getSCEV(value);
  return conditions_.getConstantRange(value, position, false)
      .intersectWith(analyses_.evolution.getUnsignedRange(evolution))
      .intersectWith(analyses_.evolution.getSignedRange(evolution));
}

ConstantRange ValueRanges::at(Value* value, Instruction* position, unsigned depth) {
  ConstantRange range = known(value, position);
  auto* instruction = dyn_cast<Instruction>(value);
  if (!instruction || depth == kDeepestRange)
    return range;
  auto operand = [&](unsigned number) { return at(instruction->getOperand(number), position, depth + 1); };
  if (auto* phi = dyn_cast<PHINode>(instruction))
    return range.intersectWith(ofPhi(*phi, depth));
  if (match(instruction, m_AddLike(m_Value(), m_Value())))
    return range.intersectWith(operand(0).add(operand(1)));
  if (auto* binary = dyn_cast<BinaryOperator>(instruction))
    return range.intersectWith(operand(0).binaryOp(binary->getOpcode(), operand(1)));
  if (isa<ZExtInst, SExtInst, TruncInst>(instruction))
    return range.intersectWith(
        operand(0).castOp(cast<CastInst>(instruction)->getOpcode(), range.getBitWidth()));
  return range;
}

/// Since sums may wrap, `i < n` does not tell LLVM that a counter stays positive. Induction does.
ConstantRange ValueRanges::ofPhi(PHINode& phi, unsigned depth) {
  if (auto assumption = assumed_.find(&phi); assumption != assumed_.end())
    return assumption->second;
  unsigned bits = phi.getType()->getIntegerBitWidth();
  ConstantRange natural = ConstantRange::getNonEmpty(APInt::getZero(bits), APInt::getSignedMinValue(bits));
  auto allowedOnEdge = [&](BasicBlock* from) {
    return conditions_.getConstantRangeOnEdge(phi.getIncomingValueForBlock(from), from, phi.getParent());
  };
  ConstantRange claim = ConstantRange::getEmpty(bits);
  for (BasicBlock* from : phi.blocks())
    claim = claim.unionWith(allowedOnEdge(from).intersectWith(natural));
  assumed_.try_emplace(&phi, claim);
  bool holds =
      phi.getNumIncomingValues() <= 2 && all_of(phi.blocks(), [&](BasicBlock* from) {
        return claim.contains(at(phi.getIncomingValueForBlock(from), from->getTerminator(), depth + 1)
                                  .intersectWith(allowedOnEdge(from)));
      });
  assumed_.erase(&phi);
  return holds ? claim : ConstantRange::getFull(bits);
}

} // namespace reamp::compiler
