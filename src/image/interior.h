// What the fast variant of a kernel takes for granted about its indices. It belongs to the image format.
//
// Each assumption is an inequality that is linear in the thread's position, with factors that the launch
// decides. From them the runtime finds the *interior*: a box of points, or of tiles, in which all hold.
#pragma once

#include <cstdint>
#include <vector>

namespace reamp::image {

/// One 32-bit value that is equal in all threads. The operands are the numbers of earlier steps.
struct Step {
  /// The numbers are stored. Shift counts wrap, a division that cannot be done gives 0, and a test 0 or 1.
  enum class Kind : uint32_t {
    Literal,  ///< `a` itself.
    Argument, ///< The word that is `a` bytes into the argument block.
    Add,
    Subtract,
    Multiply,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    SignedShiftRight,
    Divide,
    SignedDivide,
    Remainder,
    SignedRemainder,
    Equal,
    Less,
    SignedLess,
    Select, ///< `b` unless `a` is 0, and else `c`.
  };

  Kind kind = Kind::Literal;
  uint32_t a = 0;
  uint32_t b = 0;
  uint32_t c = 0;

  auto operator<=>(const Step&) const = default;
};

/// Variable 0 is always 1. Then come the position along each axis, and the counters.
constexpr uint32_t kFirstAxisVariable = 1;
constexpr uint32_t kFirstCounterVariable = 4;
constexpr uint32_t kMaxVariables = 32;

/// `factor * step * variable`.
struct Term {
  uint32_t variable = 0;
  uint32_t step = 0;
  uint32_t factor = 0;

  auto operator<=>(const Term&) const = default;
};

/// The terms of each variable are summed in 32 bits to a signed number, and the rest is exact. So a sum is
/// congruent to the value that the kernel computes, and equal to it wherever it fits 32 bits.
using LinearSum = std::vector<Term>;

/// A variable that counts from 0 up to the first number at which `rising` is not below `limit`. The two may
/// name it, and the variables before it.
struct Counter {
  LinearSum rising;
  LinearSum limit;
  bool runsAtLimit = false; ///< Whether it goes on until `rising` is above `limit`.

  bool operator==(const Counter&) const = default;
};

/// `sum`, plus any offset from `least` to `most`, is an `int` that stands in this relation to `bound`.
struct Condition {
  enum class Relation : uint32_t { Any, Below, AtMost, Above, AtLeast };

  LinearSum sum;
  int32_t least = 0;
  int32_t most = 0;
  Relation relation = Relation::Any;
  uint32_t bound = 0;      ///< A step.
  bool isUnsigned = false; ///< Whether the bound is, and the sum must not be negative.

  bool operator==(const Condition&) const = default;
};

struct InteriorRules {
  std::vector<Step> steps;
  std::vector<Counter> counters;
  std::vector<Condition> conditions; ///< Each that fails cuts the box, in this order.

  bool operator==(const InteriorRules&) const = default;
};

} // namespace reamp::image
