#include "runtime/core/interior.h"

#include "runtime/support/inline_array.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace reamp::runtime {
namespace {

constexpr size_t kUsualSteps = 256;

__extension__ using Exact = __int128;

struct Span {
  Exact least = 0;
  Exact most = 0;
};

uint32_t combine(image::Step::Kind kind, uint32_t a, uint32_t b) {
  using enum image::Step::Kind;
  const int64_t signedA = static_cast<int32_t>(a);
  const int64_t signedB = static_cast<int32_t>(b);
  switch (kind) {
  case Add:
    return a + b;
  case Subtract:
    return a - b;
  case Multiply:
    return a * b;
  case And:
    return a & b;
  case Or:
    return a | b;
  case Xor:
    return a ^ b;
  case ShiftLeft:
    return a << (b & 31);
  case ShiftRight:
    return a >> (b & 31);
  case SignedShiftRight:
    return signedA >> (b & 31);
  case Divide:
    return b == 0 ? 0 : a / b;
  case SignedDivide:
    return b == 0 ? 0 : signedA / signedB;
  case Remainder:
    return b == 0 ? 0 : a % b;
  case SignedRemainder:
    return b == 0 ? 0 : signedA % signedB;
  case Equal:
    return a == b;
  case Less:
    return a < b;
  default:
    return signedA < signedB;
  }
}

class InteriorSearch {
public:
  InteriorSearch(const image::InteriorRules& rules, const char* arguments, const image::Box& whole)
      : values_(rules.steps.size()) {
    for (size_t i = 0; i < rules.steps.size(); ++i)
      values_[i] = compute(rules.steps[i], arguments);
    least_[0] = most_[0] = 1;
    for (unsigned axis = 0; axis < 3; ++axis) {
      least_[image::kFirstAxisVariable + axis] = whole.begin[axis];
      most_[image::kFirstAxisVariable + axis] = whole.end[axis] - 1;
    }
  }

  /// Returns false if the counter may never stop.
  bool add(const image::Counter& counter) {
    const uint32_t own = variables_++;
    least_[own] = most_[own] = 0;
    Factors distance = factorsOf(counter.limit);
    const Factors rising = factorsOf(counter.rising);
    for (uint32_t variable = 0; variable < variables_; ++variable)
      distance[variable] -= rising[variable];
    const int64_t pace = -distance[own];
    const Exact longest = std::max<Exact>(spanOf(distance).most + counter.runsAtLimit, 0);
    if (pace <= 0 || longest > UINT32_MAX)
      return false;
    most_[own] = (static_cast<int64_t>(longest) + pace - 1) / pace;
    return true;
  }

  /// Returns false if nothing is left.
  bool cutTo(const image::Condition& condition) {
    const Factors factors = factorsOf(condition.sum);
    const Span allowed = allowedBy(condition);
    const Span span = spanOf(factors);
    const Exact shortfall = allowed.least - (span.least + condition.least);
    const Exact excess = span.most + condition.most - allowed.most;
    if (shortfall <= 0 && excess <= 0)
      return true;

    // The axis with the largest factor loses the fewest layers.
    uint32_t steepest = image::kFirstAxisVariable;
    for (uint32_t variable = steepest; variable < image::kFirstCounterVariable; ++variable)
      if (std::abs(factors[variable]) > std::abs(factors[steepest]))
        steepest = variable;
    const int64_t factor = factors[steepest];
    if (factor == 0)
      return false;
    auto layers = [&](Exact amount) -> int64_t {
      return (static_cast<int64_t>(std::clamp<Exact>(amount, 0, INT64_MAX / 2 + 1)) + std::abs(factor) - 1) /
             std::abs(factor);
    };
    least_[steepest] += layers(factor > 0 ? shortfall : excess);
    most_[steepest] -= layers(factor > 0 ? excess : shortfall);
    return least_[steepest] <= most_[steepest];
  }

  image::Box box() const {
    image::Box box{};
    for (unsigned axis = 0; axis < 3; ++axis) {
      box.begin[axis] = least_[image::kFirstAxisVariable + axis];
      box.end[axis] = most_[image::kFirstAxisVariable + axis] + 1;
    }
    return box;
  }

private:
  /// Only the first `variables_` are set.
  using Factors = std::array<int64_t, image::kMaxVariables>;

  uint32_t compute(const image::Step& step, const char* arguments) const {
    using enum image::Step::Kind;
    uint32_t value = step.a;
    if (step.kind == Argument)
      std::memcpy(&value, arguments + step.a, sizeof value);
    else if (step.kind == Select)
      value = values_[values_[step.a] != 0 ? step.b : step.c];
    else if (step.kind != Literal)
      value = combine(step.kind, values_[step.a], values_[step.b]);
    return value;
  }

  Factors factorsOf(const image::LinearSum& sum) const {
    Factors factors;
    std::fill_n(factors.begin(), variables_, 0);
    for (const image::Term& term : sum)
      factors[term.variable] = static_cast<int32_t>(static_cast<uint32_t>(factors[term.variable]) +
                                                    term.factor * values_[term.step]);
    return factors;
  }

  Span spanOf(const Factors& factors) const {
    Span span;
    for (uint32_t variable = 0; variable < variables_; ++variable) {
      const int64_t factor = factors[variable];
      span.least += Exact{factor} * (factor > 0 ? least_ : most_)[variable];
      span.most += Exact{factor} * (factor > 0 ? most_ : least_)[variable];
    }
    return span;
  }

  Span allowedBy(const image::Condition& condition) const {
    using enum image::Condition::Relation;
    const uint32_t word = values_[condition.bound];
    const Exact bound = condition.isUnsigned ? Exact{word} : Exact{static_cast<int32_t>(word)};
    Span allowed{condition.isUnsigned ? 0 : INT32_MIN, INT32_MAX};
    if (condition.relation == Below || condition.relation == AtMost)
      allowed.most = std::min(allowed.most, bound - (condition.relation == Below));
    else if (condition.relation != Any)
      allowed.least = bound + (condition.relation == Above);
    return allowed;
  }

  InlineArray<uint32_t, kUsualSteps> values_;
  uint32_t variables_ = image::kFirstCounterVariable;
  Factors least_;
  Factors most_;
};

} // namespace

image::Box findInterior(const image::InteriorRules& rules, const char* arguments, const image::Box& whole) {
  InteriorSearch search(rules, arguments, whole);
  bool exists =
      std::ranges::all_of(rules.counters, [&](const image::Counter& each) { return search.add(each); }) &&
      std::ranges::all_of(rules.conditions, [&](const image::Condition& each) { return search.cutTo(each); });
  return exists ? search.box() : image::Box{};
}

} // namespace reamp::runtime
