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
  static Wide product(Term a, Term b) {
    unsigned half = a.width() / 2;
    uint64_t mask = llvm::maskTrailingOnes<uint64_t>(half);
    Term middle = (a >> half) * (b & mask) + (((a & mask) * (b & mask)) >> half);
    Term other = (a & mask) * (b >> half) + (middle & mask);
    return {(a >> half) * (b >> half) + (middle >> half) + (other >> half), a * b};
  }
  static Wide choose(Term condition, const Wide& yes, const Wide& no) {
    return {condition.choose(yes.high, no.high), condition.choose(yes.low, no.low)};
  }
};

/// `x * y + z` with one rounding, from integer operations.
Term exactFma(Term x, Term y, Term z);

} // namespace reamp::compiler::shader
