#pragma once

#include "compiler/structure/divergence.h"

#include <llvm/ADT/DenseMap.h>

#include <optional>

namespace llvm {
class Instruction;
}

namespace reamp::compiler {

/// How a value changes from one lane to the next.
struct Shape {
  enum class Rule {
    Exact,     ///< Lane i holds lane 0's value plus i * stride, modulo the type's range. A scalar holds it.
    Arbitrary, ///< Nothing is known.
    // With the other rules the stride is a guess that most groups of lanes bear out, as for a clamped
    // index away from the edge. The rule says how to check it; see guesses.h.
    Inherited, ///< It holds if the operands' guesses do.
    Monotonic, ///< It holds if the first and last lanes' results agree with it.
    Extreme,   ///< A minimum or maximum: it holds if the same operand wins in all lanes.
    Equality,  ///< It holds if no lane's operands are equal.
    Selected,  ///< It holds if all lanes select an operand with that stride.
    Compared,  ///< Only comparing all the lanes tells.
  };

  Rule rule = Rule::Arbitrary;
  int64_t stride = 0;
  unsigned depth = 0; ///< The longest chain of guesses that this one rests on.

  static Shape exact(int64_t stride) { return {Rule::Exact, stride}; }
  bool isExact() const { return rule == Rule::Exact; }
  bool isUniform() const { return isExact() && stride == 0; }
  bool hasStride() const { return rule != Rule::Arbitrary; }
  bool operator==(const Shape&) const = default;
};

/// The shapes of all the values of a function. Strides turn gathers into plain loads, and keep index
/// arithmetic scalar.
class Shapes {
public:
  /// Gives the shape of each value that does not follow from its operands', and nothing for the rest.
  using Seeds = llvm::function_ref<std::optional<Shape>(const llvm::Value*)>;

  Shapes(const Sequence& body, unsigned width, Seeds seeds);

  Shape of(const llvm::Value* value) const;
  const Divergence& divergence() const { return divergence_; }

private:
  std::optional<int64_t> linearStride(const llvm::Instruction& instruction) const;
  Shape exactShape(const llvm::Instruction& instruction) const;
  Shape guessedShape(const llvm::Instruction& instruction) const;
  Shape guessByOperation(const llvm::Instruction& instruction) const;

  Divergence divergence_;
  unsigned width_;
  llvm::DenseMap<const llvm::Value*, Shape> shapes_;
};

} // namespace reamp::compiler
