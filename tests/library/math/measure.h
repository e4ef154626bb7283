// How far a math function's results lie from the true values.
#pragma once

#include "functions.h"

#include <string>

struct Tolerance {
  /// In ulp of the true value. 0 asks for the correctly rounded result.
  double bound = 0;
  /// A true value below this has the ulp of this, which makes the error an absolute one.
  double floor = 0;
  /// Each denormal argument may count as zero, and a denormal result may be zero.
  bool mayFlush = false;
};

struct Worst {
  double error = 0;
  int misses = 0; ///< The calls that are beyond the bound.
  std::string call;
};

/// A wrong zero, infinity, NaN or integer is an infinite error.
template <class T>
Worst findWorst(Function function, const std::vector<Arguments<T>>& calls,
                const std::vector<Results<T>>& results, Tolerance tolerance);
