#include "compiler/fast/steps.h"
#include "compiler/kernel/intrinsics.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include <set>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reamp::compiler::fast {
namespace {

/// A literal up to this is taken for the width of a border, and a larger one for the size of the domain.
constexpr int32_t kWidestBorder = 32;
constexpr unsigned kDeepestLogic = 4;

/// A value that moves along one axis, beside one that the launch fixes.
struct Comparison {
  unsigned moving = 0; ///< Which operand that is.
  Polynomial polynomial;
  Value* bound = nullptr;
  bool rises = true;
  /// Where the two meet along the axis, apart from a positive factor and the counters.
  Polynomial crossing;
};

using Outcomes = std::vector<std::pair<Instruction*, WeakTrackingVH>>;

class EdgeTests {
public:
  explicit EdgeTests(LinearValues& values) : values_(values) {}

  bool decideAll(Function& function) {
    std::vector<Instruction*> tests;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function))
      for (Instruction& instruction : *block)
        if (isa<ICmpInst, MinMaxIntrinsic>(instruction) ||
            match(&instruction, m_IRem(m_Value(), m_Value())) ||
            match(&instruction, m_Intrinsic<Intrinsic::abs>()))
          tests.push_back(&instruction);
    for (Instruction* test : tests)
      noteBorders(*test);

    // Replacing them at once would change the values that the polynomials were made from.
    Outcomes outcomes;
    for (Instruction* test : tests) {
      if (test->isIntDivRem())
        decideWrap(*test, outcomes);
      else if (Value* outcome = decide(*test))
        outcomes.emplace_back(test, outcome);
    }
    for (auto& [test, outcome] : outcomes)
      replaceInstruction(test, outcome);
    return !outcomes.empty();
  }

private:
  std::optional<Comparison> compare(Value* left, Value* right) {
    Comparison comparison;
    comparison.moving = values_.isFixedAtLaunch(left) ? 1 : 0;
    comparison.bound = comparison.moving == 0 ? right : left;
    std::optional<Polynomial> polynomial = values_.of(comparison.moving == 0 ? left : right);
    if (!polynomial || !values_.isFixedAtLaunch(comparison.bound))
      return std::nullopt;
    comparison.polynomial = *polynomial;
    comparison.crossing = values_.polynomials.of(comparison.bound) - *polynomial;
    unsigned axes = 0;
    for (unsigned variable : values_.variablesOf(*polynomial)) {
      const Polynomial factor = polynomial->factorOf(variable);
      comparison.crossing = comparison.crossing + factor * Polynomial::atom(variable);
      if (!values_.axisOf(variable))
        continue;
      axes += factor.isLiteral() ? 1 : 2;
      comparison.rises = factor.literalPart() > 0;
    }
    if (!comparison.rises)
      comparison.crossing = Polynomial() - comparison.crossing;
    return axes == 1 ? std::optional(comparison) : std::nullopt;
  }

  /// `x < width - radius` shows that `x >= radius` is about the near edge, although it has the form of a
  /// test for the far one.
  void noteBorders(Instruction& test) {
    if (auto comparison = compare(test.getOperand(0), test.getOperand(1)); comparison && isa<ICmpInst>(test))
      for (const auto& [monomial, factor] : comparison->crossing.terms)
        if (static_cast<int32_t>(factor) < 0)
          borders_.insert(monomial);
  }

  bool isAtFarEdge(const Comparison& comparison) const {
    const auto* literal = dyn_cast<ConstantInt>(comparison.bound);
    if (comparison.rises && literal && literal->getSExtValue() <= kWidestBorder)
      return false;
    return comparison.crossing.literalPart() > kWidestBorder ||
           any_of(comparison.crossing.terms, [&](const auto& term) {
             return !term.first.empty() && static_cast<int32_t>(term.second) > 0 &&
                    !borders_.contains(term.first);
           });
  }

  bool endsLoop(const Instruction& test, unsigned depth = 0) const {
    return any_of(test.users(), [&](const User* user) {
      const auto& instruction = cast<Instruction>(*user);
      const Loop* loop = values_.loops.getLoopFor(instruction.getParent());
      if (isa<BranchInst>(instruction))
        return loop && loop->isLoopExiting(instruction.getParent());
      return instruction.getType()->isIntegerTy(1) && depth < kDeepestLogic &&
             endsLoop(instruction, depth + 1);
    });
  }

  /// Far from the edge, `(x + dx) % n` and `(x + dx + n) % n` are both `x + dx`. A bare `x % n` or a small
  /// `n` is no neighbour, but a pattern that repeats.
  void decideWrap(Instruction& remainder, Outcomes& outcomes) {
    Value* size = remainder.getOperand(1);
    // Lowering has put another divisor in the place of 0 and -1.
    if (Value* asked = nullptr; match(size, m_Select(m_Value(), m_One(), m_Value(asked))))
      size = asked;
    const std::optional<Comparison> comparison = compare(remainder.getOperand(0), remainder.getOperand(1));
    if (!comparison || comparison->moving != 0 || !values_.isFixedAtLaunch(size))
      return;
    const Polynomial period = values_.polynomials.of(size);
    const Polynomial lowered = comparison->polynomial - period;
    const bool addsPeriod = period.isLiteral() ? lowered.literalPart() >= -kWidestBorder
                                               : lowered.terms.size() < comparison->polynomial.terms.size();
    const Polynomial place = addsPeriod ? lowered : comparison->polynomial;
    auto isStep = [&](unsigned atom) {
      return !values_.axisOf(atom) || std::abs(place.factorOf(atom).literalPart()) == 1;
    };
    if ((period.isLiteral() && period.literalPart() <= 2 * kWidestBorder) ||
        (!addsPeriod && place.terms.size() < 2) ||
        values_.variablesOf(place).size() != place.atoms().size() || !all_of(place.atoms(), isStep))
      return;

    IRBuilder<> builder(&remainder);
    const Polynomial divisor = values_.polynomials.of(remainder.getOperand(1));
    values_.require(divisor, CmpInst::ICMP_SGT, builder.getInt32(1));
    values_.require(place, CmpInst::ICMP_ULT, size);
    values_.require(comparison->polynomial, CmpInst::ICMP_ULE, builder.getInt32(INT32_MAX));
    Value* outcome = addsPeriod ? builder.CreateSub(remainder.getOperand(0), size) : remainder.getOperand(0);
    outcomes.emplace_back(&remainder, outcome);
    for (User* user : remainder.users())
      if (match(user, m_Select(m_SpecificICmp(CmpInst::ICMP_EQ, m_Specific(size), m_Zero()), m_Value(),
                               m_Specific(&remainder))))
        outcomes.emplace_back(cast<Instruction>(user), outcome);
  }

  /// Null if it stays.
  Value* decide(Instruction& test) {
    Value* left = test.getOperand(0);
    bool isAbsolute = !isa<ICmpInst, MinMaxIntrinsic>(test);
    auto comparison = compare(left, isAbsolute ? Constant::getNullValue(test.getType()) : test.getOperand(1));
    if (!comparison)
      return nullptr;
    if (!isa<ICmpInst>(test)) {
      auto wins = isAbsolute ? CmpInst::ICMP_SGT : cast<MinMaxIntrinsic>(test).getPredicate();
      values_.require(comparison->polynomial, CmpInst::getNonStrictPredicate(wins), comparison->bound);
      return test.getOperand(comparison->moving);
    }
    if (endsLoop(test))
      return nullptr;

    auto& relation = cast<ICmpInst>(test);
    auto asked = comparison->moving == 0 ? relation.getPredicate() : relation.getSwappedPredicate();
    bool isBelow = isAtFarEdge(*comparison) == comparison->rises;
    if (relation.isEquality()) {
      values_.require(comparison->polynomial, isBelow ? CmpInst::ICMP_SLT : CmpInst::ICMP_SGT,
                      comparison->bound);
      return ConstantInt::getBool(test.getType(), asked == CmpInst::ICMP_NE);
    }
    bool holds = isBelow == (ICmpInst::isLT(asked) || ICmpInst::isLE(asked));
    values_.require(comparison->polynomial, holds ? asked : CmpInst::getInversePredicate(asked),
                    comparison->bound);
    return ConstantInt::getBool(test.getType(), holds);
  }

  LinearValues& values_;
  std::set<Monomial> borders_;
};

} // namespace

bool decideEdgeTests(Function& function, LinearValues& values) {
  return EdgeTests(values).decideAll(function);
}

} // namespace reamp::compiler::fast
