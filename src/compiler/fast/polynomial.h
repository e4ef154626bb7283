#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace llvm {
class IRBuilderBase;
class Value;
} // namespace llvm

namespace reamp::compiler::fast {

/// The numbers of the atoms that are multiplied, in order. Empty for 1.
using Monomial = llvm::SmallVector<unsigned, 3>;

/// A sum of products modulo 2^32. It is a normal form for index arithmetic, which LLVM does not multiply out.
struct Polynomial {
  std::map<Monomial, uint32_t> terms; ///< No factor is 0.

  static Polynomial literal(uint32_t number);
  static Polynomial atom(unsigned number) { return {{{Monomial{number}, 1}}}; }

  int32_t literalPart() const;
  bool isLiteral() const { return terms.empty() || (terms.size() == 1 && terms.contains({})); }
  Polynomial withoutLiteral() const { return *this - literal(literalPart()); }
  /// What multiplies an atom, where that occurs to the first power only.
  Polynomial factorOf(unsigned atom) const;
  /// In order, and each once.
  llvm::SmallVector<unsigned> atoms() const;

  Polynomial operator+(const Polynomial& other) const;
  Polynomial operator*(const Polynomial& other) const;
  Polynomial operator-(const Polynomial& other) const { return *this + other * literal(UINT32_MAX); }
  bool operator==(const Polynomial&) const = default;
  bool operator<(const Polynomial& other) const { return terms < other.terms; }
};

/// Writes the 32-bit values of one function as polynomials. Whatever is no sum or product is an atom.
class Polynomials {
public:
  /// May give the polynomial of a value that would be an atom.
  std::function<std::optional<Polynomial>(llvm::Value*)> explain;

  Polynomial of(llvm::Value* value);
  unsigned numberOf(llvm::Value* atom);
  llvm::Value* atom(unsigned number) const { return atoms_[number]; }

  /// Adds the terms in their order.
  llvm::Value* emit(llvm::IRBuilderBase& builder,
                    const std::vector<std::pair<Monomial, uint32_t>>& terms) const;

private:
  std::optional<Polynomial> expand(llvm::Value* value);

  llvm::DenseMap<llvm::Value*, Polynomial> known_;
  llvm::DenseMap<llvm::Value*, unsigned> numbers_;
  std::vector<llvm::Value*> atoms_;
};

} // namespace reamp::compiler::fast
