#pragma once

#include "compiler/targets/cpu/lane_values.h"

namespace reamp::compiler {

struct CheckedGuess {
  llvm::Value* first = nullptr; ///< Lane 0's value, provided that the guess holds.
  llvm::Value* holds = nullptr; ///< Null if it always does.
};

/// Tests at run time whether a value has the stride that its shape guesses. Nearly all the tests are scalar
/// and look at the first and last lanes alone. `value` must have a stride.
CheckedGuess checkGuess(LaneValues& values, llvm::Value* value);

} // namespace reamp::compiler
