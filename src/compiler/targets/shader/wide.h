#pragma once

#include "compiler/targets/shader/term.h"

namespace reamp::compiler::shader {

/// An unsigned number of two words, of any one width.
struct Wide {
  Term high;
  Term low;

  Wide operator+(const Wide& other) const {
    Term sum = low + other.low;
    return {high + other.high + (sum < low).resize(low.width()), sum};
  }
  Wide operator-(const Wide& other) const {
    return {high - other.high - (low < other.low).resize(low.width()), low - other.low};
  }
  Wide negatedIf(Term condition) const {
    return choose(condition, {~high + (low == 0).resize(low.width()), -low}, *this);
  }
  static Wide choose(Term condition, const Wide& yes, const Wide& no) {
    return {condition.choose(yes.high, no.high), condition.choose(yes.low, no.low)};
  }
};

} // namespace reamp::compiler::shader
