#include "compiler/fast/steps.h"
#include "compiler/kernel/intrinsics.h"
#include "compiler/lowering/unrolling.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace reamp::compiler::fast {
namespace {

constexpr unsigned kLargestCopiedLoop = 200;
constexpr unsigned kMostHaloSteps = 3;

/// A loop that ends at its latch, by a test that moves with the thread's place along axis 0 of its tile.
struct StridingLoop {
  ICmpInst* test = nullptr;
  /// What the test's first operand is in the last thread of the row.
  Value* inLastThread = nullptr;
};

std::optional<StridingLoop> findStriding(Loop& loop, LinearValues& values, unsigned tileWidth) {
  auto* branch = cast<BranchInst>(loop.getLoopLatch()->getTerminator());
  auto* test =
      loop.getExitingBlock() == loop.getLoopLatch() ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
  if (!test || !loop.isInnermost() || sizeOf(loop) > kLargestCopiedLoop ||
      isa<Constant>(test->getOperand(1)) || !values.isFixedAtLaunch(test->getOperand(1)) ||
      !loop.contains(test) ||
      !ICmpInst::isLT(loop.contains(branch->getSuccessor(0)) ? test->getPredicate()
                                                             : test->getInversePredicate()))
    return std::nullopt;
  const std::optional<Polynomial> rising = values.of(test->getOperand(0));
  if (!rising)
    return std::nullopt;
  const Polynomial pace = rising->factorOf(values.polynomials.numberOf(loop.getHeader()));

  Polynomials plain;
  const Polynomial own = plain.of(test->getOperand(0));
  for (unsigned atom : own.atoms()) {
    const Polynomial factor = own.factorOf(atom);
    const int64_t span = int64_t{factor.literalPart()} * (tileWidth - 1);
    if (opOf(plain.atom(atom)) != Op::LocalId || selectorOf(plain.atom(atom)) != 0 || !factor.isLiteral() ||
        span <= 0 || span > INT16_MAX || (pace.isLiteral() && pace.literalPart() < span))
      continue;
    IRBuilder<> builder(branch);
    // Then no thread has more than one iteration left when the last has none, and no test wraps.
    values.require(pace, CmpInst::ICMP_SGE, builder.getInt32(span));
    values.require(*rising, CmpInst::ICMP_ULE, builder.getInt32(INT32_MAX));
    const Polynomial last = own - factor * Polynomial::atom(atom) + Polynomial::literal(span);
    return StridingLoop{test, plain.emit(builder, {last.terms.begin(), last.terms.end()})};
  }
  return std::nullopt;
}

using CopyOf = function_ref<Value*(Value*)>;

/// Puts a copy of a loop, whose only exit is at its latch, before it. `stopEarly` then changes the copy's
/// last branch, and the original does the iterations that are left. The analyses know nothing of that way
/// round.
void runCopyFirst(Loop& loop, LinearValues& values, function_ref<void(BranchInst&, CopyOf)> stopEarly) {
  BasicBlock* latch = loop.getLoopLatch();
  BasicBlock* exit = loop.getExitBlock();
  BasicBlock* before = loop.getLoopPreheader();
  BasicBlock* preheader = SplitBlock(before, before->getTerminator(), &values.dominators, &values.loops);
  ValueToValueMapTy copies;
  SmallVector<BasicBlock*> blocks;
  cloneLoopWithPreheader(preheader, before, &loop, copies, ".first", &values.loops, &values.dominators,
                         blocks);
  remapInstructionsInBlocks(blocks, copies);
  auto copyOf = [&](Value* value) -> Value* { return copies.count(value) != 0 ? &*copies[value] : value; };
  before->getTerminator()->setSuccessor(0, cast<BasicBlock>(copyOf(preheader)));

  auto* branch = cast<BranchInst>(copyOf(latch->getTerminator()));
  BasicBlock* rest = BasicBlock::Create(exit->getContext(), "rest", exit->getParent(), preheader);
  Instruction* ownTest = branch->clone();
  ownTest->insertInto(rest, rest->end());
  ownTest->replaceSuccessorWith(cast<BasicBlock>(copyOf(loop.getHeader())), preheader);
  stopEarly(*branch, copyOf);
  branch->replaceSuccessorWith(exit, rest);
  for (PHINode& phi : loop.getHeader()->phis())
    phi.setIncomingValueForBlock(preheader, copyOf(phi.getIncomingValueForBlock(latch)));
  for (PHINode& phi : exit->phis())
    phi.addIncoming(copyOf(phi.getIncomingValueForBlock(latch)), rest);
}

void endLoop(BranchInst& last, const BasicBlock& exit) {
  last.setCondition(ConstantInt::getBool(last.getContext(), last.getSuccessor(0) == &exit));
}

/// The most iterations of a loop that counts up to a literal from a thread's place in its tile, or 0.
unsigned mostIterations(const Loop& loop, LinearValues& values) {
  const ICmpInst* test = loop.getExitingBlock() == loop.getLoopLatch() ? loop.getLatchCmpInst() : nullptr;
  const auto* limit = test ? dyn_cast<ConstantInt>(test->getOperand(1)) : nullptr;
  if (!limit || limit->getBitWidth() != 32 || limit->isNegative() || !ICmpInst::isLT(test->getPredicate()) ||
      loop.getLoopLatch()->getTerminator()->getSuccessor(0) != loop.getHeader())
    return 0;
  const Polynomial rising = values.polynomials.of(test->getOperand(0));
  const unsigned counter = values.polynomials.numberOf(loop.getHeader());
  auto isSmall = [&](const auto& term) {
    const Monomial& atoms = term.first;
    return term.second <= INT16_MAX &&
           (atoms.empty() || (atoms.size() == 1 && (atoms[0] == counter ||
                                                    opOf(values.polynomials.atom(atoms[0])) == Op::LocalId)));
  };
  const int64_t pace = rising.factorOf(counter).literalPart();
  if (pace == 0 || !all_of(rising.terms, isSmall))
    return 0;
  return 1 + (std::max<int64_t>(limit->getSExtValue() - rising.literalPart(), 0) + pace - 1) / pace;
}

/// What a value of a loop is in the first iteration, in terms of values from outside.
std::optional<Polynomial> atFirstIteration(Value* value, const Loop& loop, Polynomials& plain) {
  Polynomial first = plain.of(value);
  for (unsigned atom : first.atoms()) {
    if (loop.isLoopInvariant(plain.atom(atom)))
      continue;
    auto* phi = dyn_cast<PHINode>(plain.atom(atom));
    if (!phi || phi->getParent() != loop.getHeader())
      return std::nullopt;
    const Polynomial start = plain.of(phi->getIncomingValueForBlock(loop.getLoopPreheader()));
    first = first + first.factorOf(atom) * (start - Polynomial::atom(atom));
  }
  return first;
}

/// The number of a loop's iterations after the first, or null.
Value* emitFurtherTrips(const Loop& loop, LinearValues& values) {
  ICmpInst* test = loop.getExitingBlock() == loop.getLoopLatch() ? loop.getLatchCmpInst() : nullptr;
  if (!test || !loop.isInnermost() || !values.isFixedAtLaunch(test->getOperand(1)) ||
      !loop.isLoopInvariant(test->getOperand(1)))
    return nullptr;
  const bool goesOnIfTrue = loop.getLoopLatch()->getTerminator()->getSuccessor(0) == loop.getHeader();
  const std::optional<Polynomial> rising = values.of(test->getOperand(0));
  if (!rising || !ICmpInst::isLT(goesOnIfTrue ? test->getPredicate() : test->getInversePredicate()))
    return nullptr;
  const Polynomial pace = rising->factorOf(values.polynomials.numberOf(loop.getHeader()));
  Polynomials plain;
  const std::optional<Polynomial> first = atFirstIteration(test->getOperand(0), loop, plain);
  if (!first || (pace.isLiteral() && pace.literalPart() <= 1) || !all_of(pace.atoms(), [&](unsigned atom) {
        return loop.isLoopInvariant(values.polynomials.atom(atom));
      }))
    return nullptr;

  IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
  values.require(pace, CmpInst::ICMP_SGT, builder.getInt32(0));
  values.require(*rising, test->isSigned() ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE,
                 builder.getInt32(INT32_MAX));
  Value* start = plain.emit(builder, {first->terms.begin(), first->terms.end()});
  Value* stride = values.polynomials.emit(builder, {pace.terms.begin(), pace.terms.end()});
  Value* one = builder.getInt32(1);
  Value* limit = test->getOperand(1);
  Value* distance = builder.CreateSub(builder.CreateSub(limit, start), one);
  Value* trips = builder.CreateAdd(
      builder.CreateUDiv(distance, builder.CreateBinaryIntrinsic(Intrinsic::umax, stride, one)), one);
  Value* goesOn = builder.CreateICmp(test->isSigned() ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT, start, limit);
  return builder.CreateSelect(goesOn, trips, builder.getInt32(0));
}

PHINode* addIterationCounter(const Loop& loop) {
  IRBuilder<> builder(loop.getLoopLatch()->getTerminator());
  PHINode* count = PHINode::Create(builder.getInt32Ty(), 2, "iteration", loop.getHeader()->begin());
  count->addIncoming(builder.getInt32(0), loop.getLoopPreheader());
  count->addIncoming(builder.CreateAdd(count, builder.getInt32(1)), loop.getLoopLatch());
  return count;
}

} // namespace

bool countTrips(LinearValues& values) {
  std::vector<std::pair<Loop*, Value*>> counted;
  for (Loop* loop : values.loops)
    if (Value* trips = emitFurtherTrips(*loop, values))
      counted.emplace_back(loop, trips);
  for (auto [loop, trips] : counted) {
    auto* branch = cast<BranchInst>(loop->getLoopLatch()->getTerminator());
    const bool goesOnIfTrue = branch->getSuccessor(0) == loop->getHeader();
    branch->setCondition(IRBuilder<>(branch).CreateICmp(goesOnIfTrue ? CmpInst::ICMP_NE : CmpInst::ICMP_EQ,
                                                        addIterationCounter(*loop), trips));
  }
  return !counted.empty();
}

bool unrollHaloLoops(LinearValues& values) {
  for (Loop* loop : values.loops.getLoopsInPreorder()) {
    const unsigned most =
        loop->isInnermost() && sizeOf(*loop) <= kLargestCopiedLoop ? mostIterations(*loop, values) : 0;
    if (most == 0 || most > kMostHaloSteps)
      continue;
    for (unsigned step = 1; step < most; ++step)
      runCopyFirst(*loop, values,
                   [&](BranchInst& branch, CopyOf) { endLoop(branch, *loop->getExitBlock()); });
    endLoop(cast<BranchInst>(*loop->getLoopLatch()->getTerminator()), *loop->getExitBlock());
    return true;
  }
  return false;
}

bool countIterations(LinearValues& values) {
  std::vector<std::pair<PHINode*, Value*>> replacements;
  for (Loop* loop : values.loops.getLoopsInPreorder()) {
    BasicBlock* header = loop->getHeader();
    PHINode* count = nullptr;
    for (PHINode* phi : SmallVector<PHINode*>(make_pointer_range(header->phis()))) {
      Value* start = phi->getIncomingValueForBlock(loop->getLoopPreheader());
      if (!phi->getType()->isIntegerTy(32) || values.isFixedAtLaunch(start))
        continue;
      const Polynomial pace = values.polynomials.of(phi).factorOf(values.polynomials.numberOf(header));
      auto precedesLoop = [&](unsigned atom) {
        return values.dominators.dominates(values.polynomials.atom(atom), phi);
      };
      if (pace.terms.empty() || !all_of(pace.atoms(), precedesLoop))
        continue;
      if (!count)
        count = addIterationCounter(*loop);
      IRBuilder<> builder(header, header->getFirstInsertionPt());
      Value* stride = values.polynomials.emit(builder, {pace.terms.begin(), pace.terms.end()});
      replacements.emplace_back(phi, builder.CreateAdd(start, builder.CreateMul(count, stride)));
    }
  }
  for (auto [phi, linear] : replacements)
    replaceInstruction(phi, linear);
  return !replacements.empty();
}

bool splitStridingLoop(LinearValues& values, unsigned tileWidth) {
  for (Loop* loop : values.loops.getLoopsInPreorder()) {
    if (std::optional<StridingLoop> striding = findStriding(*loop, values, tileWidth)) {
      runCopyFirst(*loop, values, [&](BranchInst& branch, CopyOf copyOf) {
        branch.setCondition(IRBuilder<>(&branch).CreateICmp(striding->test->getPredicate(),
                                                            copyOf(striding->inLastThread),
                                                            copyOf(striding->test->getOperand(1))));
      });
      endLoop(cast<BranchInst>(*loop->getLoopLatch()->getTerminator()), *loop->getExitBlock());
      return true;
    }
  }
  return false;
}

} // namespace reamp::compiler::fast
