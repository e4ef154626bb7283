#include "compiler/fast/polynomial.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reamp::compiler::fast {
namespace {

// Indices are smaller than this. A hash function is not.
constexpr size_t kMostTerms = 16;
constexpr size_t kHighestDegree = 4;

void addTerm(Polynomial& sum, const Monomial& monomial, uint32_t factor) {
  uint32_t& total = sum.terms[monomial];
  total += factor;
  if (total == 0)
    sum.terms.erase(monomial);
}

} // namespace

Polynomial Polynomial::literal(uint32_t number) {
  Polynomial result;
  addTerm(result, {}, number);
  return result;
}

int32_t Polynomial::literalPart() const {
  auto found = terms.find({});
  return found == terms.end() ? 0 : static_cast<int32_t>(found->second);
}

Polynomial Polynomial::factorOf(unsigned atom) const {
  Polynomial result;
  for (const auto& [monomial, factor] : terms) {
    Monomial rest = monomial;
    erase(rest, atom);
    if (rest.size() < monomial.size())
      addTerm(result, rest, factor);
  }
  return result;
}

SmallVector<unsigned> Polynomial::atoms() const {
  SmallVector<unsigned> all;
  for (const auto& [monomial, factor] : terms)
    all.append(monomial);
  sort(all);
  all.erase(unique(all), all.end());
  return all;
}

Polynomial Polynomial::operator+(const Polynomial& other) const {
  Polynomial sum = *this;
  for (const auto& [monomial, factor] : other.terms)
    addTerm(sum, monomial, factor);
  return sum;
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
  Polynomial product;
  for (const auto& [left, leftFactor] : terms) {
    for (const auto& [right, rightFactor] : other.terms) {
      Monomial both;
      std::ranges::merge(left, right, std::back_inserter(both));
      addTerm(product, both, leftFactor * rightFactor);
    }
  }
  return product;
}

Polynomial Polynomials::of(Value* value) {
  if (auto known = known_.find(value); known != known_.end())
    return known->second;
  std::optional<Polynomial> expanded = expand(value);
  bool isSmall =
      expanded && expanded->terms.size() <= kMostTerms &&
      all_of(expanded->terms, [](const auto& term) { return term.first.size() <= kHighestDegree; });
  Polynomial result = isSmall ? *expanded : Polynomial::atom(numberOf(value));
  return known_[value] = result;
}

unsigned Polynomials::numberOf(Value* atom) {
  auto [entry, isNew] = numbers_.try_emplace(atom, atoms_.size());
  if (isNew)
    atoms_.push_back(atom);
  return entry->second;
}

Value* Polynomials::emit(IRBuilderBase& builder,
                         const std::vector<std::pair<Monomial, uint32_t>>& terms) const {
  Value* sum = nullptr;
  for (const auto& [monomial, factor] : terms) {
    Value* product = nullptr;
    auto times = [&](Value* value) { product = product ? builder.CreateMul(product, value) : value; };
    for (unsigned atom : monomial)
      times(atoms_[atom]);
    if (factor != 1 || !product)
      times(builder.getInt32(factor));
    sum = sum ? builder.CreateAdd(sum, product) : product;
  }
  return sum ? sum : builder.getInt32(0);
}

std::optional<Polynomial> Polynomials::expand(Value* value) {
  Value* left = nullptr;
  Value* right = nullptr;
  uint64_t number = 0;
  if (match(value, m_ConstantInt(number)))
    return Polynomial::literal(number);
  if (match(value, m_Shl(m_Value(left), m_ConstantInt(number))) && number < 32)
    return of(left) * Polynomial::literal(1U << number);
  if (match(value, m_Not(m_Value(left))))
    return Polynomial::literal(UINT32_MAX) - of(left);
  if (!match(value, m_CombineOr(m_Add(m_Value(left), m_Value(right)),
                                m_CombineOr(m_Sub(m_Value(left), m_Value(right)),
                                            m_Mul(m_Value(left), m_Value(right))))))
    return explain ? explain(value) : std::nullopt;
  // In two statements, so that atoms get the same numbers whichever compiler built this.
  const Polynomial first = of(left);
  const Polynomial second = of(right);
  const unsigned opcode = cast<Instruction>(value)->getOpcode();
  return opcode == Instruction::Add   ? first + second
         : opcode == Instruction::Sub ? first - second
                                      : first * second;
}

} // namespace reamp::compiler::fast
