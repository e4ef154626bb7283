#include "compiler/fast/linear_values.h"

#include "compiler/kernel/intrinsics.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reamp::compiler::fast {
namespace {

using Relation = image::Condition::Relation;

/// A table that a wider number indexes is seldom as large as that number's range.
constexpr uint64_t kLargestSmallNumber = 0xffff;

uint64_t largestValueOf(const Value* value) {
  return computeConstantRange(value, false).getUnsignedMax().getZExtValue();
}

} // namespace

LinearValues::LinearValues(Function& function, image::InteriorRules& rules)
    : dominators(function), loops(dominators), rules_(rules), steps_(rules.steps) {
  polynomials.explain = [this](Value* value) { return explainInduction(value); };
}

// A loop's header stands for the number of its iteration.
std::optional<Polynomial> LinearValues::explainInduction(Value* value) {
  auto* phi = dyn_cast<PHINode>(value);
  const Loop* loop = phi ? loops.getLoopFor(phi->getParent()) : nullptr;
  if (!loop || loop->getHeader() != phi->getParent())
    return std::nullopt;
  Polynomial pace;
  for (Value* next = phi->getIncomingValueForBlock(loop->getLoopLatch()); next != phi;) {
    auto* sum = dyn_cast<BinaryOperator>(next);
    if (!sum || (sum->getOpcode() != Instruction::Add && sum->getOpcode() != Instruction::Sub))
      return std::nullopt;
    bool subtracts = sum->getOpcode() == Instruction::Sub;
    unsigned fixed = subtracts || isFixedAtLaunch(sum->getOperand(1)) ? 1 : 0;
    if (!isFixedAtLaunch(sum->getOperand(fixed)))
      return std::nullopt;
    const Polynomial part = polynomials.of(sum->getOperand(fixed));
    pace = subtracts ? pace - part : pace + part;
    next = sum->getOperand(1 - fixed);
  }
  const Polynomial start = polynomials.of(phi->getIncomingValueForBlock(loop->getLoopPreheader()));
  return start + pace * Polynomial::atom(polynomials.numberOf(phi->getParent()));
}

std::optional<Polynomial> LinearValues::of(Value* value) {
  if (!value->getType()->isIntegerTy(32))
    return std::nullopt;
  Polynomial polynomial = polynomials.of(value);
  return isLinearBesides(polynomial, std::nullopt) ? std::optional(polynomial) : std::nullopt;
}

Polynomial LinearValues::within(const BasicBlock& block, Polynomial polynomial) {
  for (auto* node = dominators.getNode(&block); node; node = node->getIDom()) {
    BasicBlock* before = node->getBlock()->getSinglePredecessor();
    auto* branch = before ? cast<BranchInst>(before->getTerminator()) : nullptr;
    if (branch && branch->isConditional() && branch->getSuccessor(0) == node->getBlock())
      narrowBy(branch->getCondition(), polynomial);
  }
  return polynomial;
}

// The test itself stands for the index where it holds.
void LinearValues::narrowBy(Value* condition, Polynomial& polynomial) {
  Value* left = nullptr;
  Value* right = nullptr;
  if (match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))) {
    narrowBy(left, polynomial);
    return narrowBy(right, polynomial);
  }
  CmpPredicate predicate;
  uint64_t end = 0;
  if (!match(condition, m_ICmp(predicate, m_Value(left), m_ConstantInt(end))) || !ICmpInst::isLT(predicate) ||
      !left->getType()->isIntegerTy(32) || end > kLargestSmallNumber)
    return;
  const Polynomial tested = polynomials.of(left);
  const SmallVector<unsigned> atoms = tested.atoms();
  const auto start = static_cast<uint32_t>(tested.literalPart());
  if (atoms.size() != 1 || tested.withoutLiteral() != Polynomial::atom(atoms[0]) || start >= end ||
      opOf(polynomials.atom(atoms[0])) != Op::LocalId)
    return;
  const Polynomial narrow = Polynomial::atom(polynomials.numberOf(condition));
  const uint64_t most = std::min(end - 1 - start, largestValueOf(polynomials.atom(atoms[0])));
  ranges_.try_emplace(polynomials.numberOf(condition), Range{narrow, Polynomial::literal(most)});
  polynomial = polynomial + polynomial.factorOf(atoms[0]) * (narrow - Polynomial::atom(atoms[0]));
}

bool LinearValues::isLinearBesides(const Polynomial& polynomial, std::optional<unsigned> counter) {
  auto varies = [&](unsigned atom) { return !isFixedAtLaunch(polynomials.atom(atom)); };
  return all_of(polynomial.terms, [&](const auto& term) { return count_if(term.first, varies) <= 1; }) &&
         all_of(variablesOf(polynomial),
                [&](unsigned atom) { return atom == counter || axisOf(atom) || hasRange(atom); });
}

SmallVector<unsigned> LinearValues::variablesOf(const Polynomial& polynomial) {
  SmallVector<unsigned> atoms = polynomial.atoms();
  erase_if(atoms, [&](unsigned atom) { return isFixedAtLaunch(polynomials.atom(atom)); });
  return atoms;
}

std::optional<unsigned> LinearValues::axisOf(unsigned atom) const {
  Value* value = polynomials.atom(atom);
  return opOf(value) == Op::GlobalId || opOf(value) == Op::TileId ? std::optional(selectorOf(value))
                                                                  : std::nullopt;
}

bool LinearValues::hasRange(unsigned atom) {
  // While it is being sought it has none, so ranges cannot rest on each other.
  auto [entry, isNew] = ranges_.try_emplace(atom);
  if (!isNew)
    return entry->second.has_value();
  Value* value = polynomials.atom(atom);
  if (auto* header = dyn_cast<BasicBlock>(value))
    entry->second = rangeOfCounter(atom, *loops.getLoopFor(header));
  else if (uint64_t most = largestValueOf(value); most <= kLargestSmallNumber)
    entry->second = Range{Polynomial::atom(atom), Polynomial::literal(most)};
  return entry->second.has_value();
}

std::optional<LinearValues::Range> LinearValues::rangeOfCounter(unsigned counter, const Loop& loop) {
  for (auto* node = dominators.getNode(loop.getLoopLatch()); loop.contains(node->getBlock());
       node = node->getIDom())
    if (loops.getLoopFor(node->getBlock()) == &loop && loop.isLoopExiting(node->getBlock()))
      if (std::optional<Range> range = rangeByExit(counter, loop, *node->getBlock()))
        return range;
  return std::nullopt;
}

std::optional<LinearValues::Range> LinearValues::rangeByExit(unsigned counter, const Loop& loop,
                                                             BasicBlock& exiting) {
  auto* branch = cast<BranchInst>(exiting.getTerminator());
  auto* test = dyn_cast<ICmpInst>(branch->getCondition());
  if (!test || !test->getOperand(0)->getType()->isIntegerTy(32))
    return std::nullopt;
  CmpInst::Predicate goesOn =
      loop.contains(branch->getSuccessor(0)) ? test->getPredicate() : test->getInversePredicate();
  Range range;
  range.rising = polynomials.of(test->getOperand(0));
  range.limit = polynomials.of(test->getOperand(1));
  range.runsAtLimit = ICmpInst::isLE(goesOn) || ICmpInst::isGE(goesOn);
  range.isUnsigned = !CmpInst::isSigned(goesOn);
  range.stopsAtEqual = goesOn == CmpInst::ICMP_NE;
  auto pace = [&] { return (range.rising - range.limit).factorOf(counter); };
  if (ICmpInst::isGT(goesOn) || ICmpInst::isGE(goesOn) || (range.stopsAtEqual && pace().literalPart() < 0))
    std::swap(range.rising, range.limit);
  bool ends = range.stopsAtEqual
                  ? pace() == Polynomial::literal(1)
                  : goesOn != CmpInst::ICMP_EQ && !(pace().isLiteral() && pace().literalPart() <= 0);
  return ends && isLinearBesides(range.rising, counter) && isLinearBesides(range.limit, counter)
             ? std::optional(range)
             : std::nullopt;
}

uint32_t LinearValues::variableOf(unsigned atom) {
  if (std::optional<unsigned> axis = axisOf(atom))
    return image::kFirstAxisVariable + *axis;
  Range& range = ranges_.at(atom).value(); // NOLINT(bugprone-unchecked-optional-access): `of` has found it.
  if (range.variable != 0)
    return range.variable;
  for (const Polynomial* side : {&range.rising, &range.limit})
    for (unsigned earlier : variablesOf(*side))
      if (earlier != atom)
        variableOf(earlier);
  range.variable = image::kFirstCounterVariable + rules_.counters.size();
  rules_.counters.push_back({sumOf(range.rising), sumOf(range.limit), range.runsAtLimit});
  if (!isa<BasicBlock>(polynomials.atom(atom)))
    return range.variable;

  // The count is right only if neither side of the loop's test wraps, and an equality cannot be missed.
  const uint32_t zero = steps_.add({});
  add(range.rising, Relation::Any, zero, range.isUnsigned);
  add(range.limit, Relation::Any, zero, range.isUnsigned);
  if (range.stopsAtEqual)
    add(range.limit - range.rising + Polynomial::atom(atom), Relation::Any, zero, true);
  return range.variable;
}

image::LinearSum LinearValues::sumOf(const Polynomial& polynomial) {
  image::LinearSum sum;
  for (const auto& [monomial, factor] : polynomial.terms) {
    uint32_t variable = 0;
    std::optional<uint32_t> product;
    for (unsigned atom : monomial) {
      if (!isFixedAtLaunch(polynomials.atom(atom))) {
        variable = variableOf(atom);
        continue;
      }
      uint32_t step = steps_.stepOf(polynomials.atom(atom));
      product = product ? steps_.add({image::Step::Kind::Multiply, *product, step}) : step;
    }
    sum.push_back({variable, product ? *product : steps_.add({image::Step::Kind::Literal, 1}), factor});
  }
  sort(sum);
  return sum;
}

void LinearValues::require(const Polynomial& polynomial, CmpInst::Predicate predicate, Value* bound) {
  Relation relation = ICmpInst::isLT(predicate)   ? Relation::Below
                      : ICmpInst::isLE(predicate) ? Relation::AtMost
                      : ICmpInst::isGT(predicate) ? Relation::Above
                                                  : Relation::AtLeast;
  add(polynomial, relation, steps_.stepOf(bound), CmpInst::isUnsigned(predicate));
}

// In `for (i = t.global[0]; i < n; i += stride)`, the threads that start late take fewer steps. So the last
// index is not the last thread's after the most steps: it is below n.
void LinearValues::requireInRange(const Polynomial& index, Value* limit, const BasicBlock& block) {
  const Loop* loop = loops.getLoopFor(&block);
  const unsigned counter = loop ? polynomials.numberOf(loop->getHeader()) : 0;
  const Polynomial pace = loop ? index.factorOf(counter) : Polynomial();
  const std::optional<Range> range = pace.terms.empty() ? std::nullopt : ranges_.at(counter);
  if (!range || range->rising.factorOf(counter) != pace || variablesOf(range->rising).size() < 2 ||
      !variablesOf(range->limit).empty() || range->limit.isLiteral())
    return require(index, CmpInst::ICMP_ULT, limit);

  const Polynomial highest =
      index - (range->rising - pace) + range->limit - Polynomial::literal(!range->runsAtLimit);
  require(index - pace * Polynomial::atom(counter), CmpInst::ICMP_ULT, limit);
  require(highest, CmpInst::ICMP_ULT, limit);
  for (const Polynomial& natural : {index, range->rising})
    add(natural, Relation::Any, steps_.add({}), true);
}

void LinearValues::add(const Polynomial& polynomial, Relation relation, uint32_t bound, bool isUnsigned) {
  const int32_t offset = polynomial.literalPart();
  image::Condition fresh{sumOf(polynomial.withoutLiteral()), offset, offset, relation, bound, isUnsigned};
  for (image::Condition& known : rules_.conditions) {
    if (known.sum == fresh.sum && known.relation == relation && known.bound == bound &&
        known.isUnsigned == isUnsigned) {
      known.least = std::min(known.least, offset);
      known.most = std::max(known.most, offset);
      return;
    }
  }
  rules_.conditions.push_back(std::move(fresh));
}

} // namespace reamp::compiler::fast
