// The arguments on which a math function is measured. They are the same on every run.
#pragma once

#include "functions.h"

struct Range {
  double low, high;
};

/// Special values and hard cases, and then `count` random calls: over all magnitudes, within `x`, and close
/// to the points at which functions have zeros or poles, or change their method. `operands` counts the
/// arguments that matter.
template <class T>
std::vector<Arguments<T>> searchingSamples(int operands, Range x, int count);

std::vector<Arguments<float>> evenSamples(Range x, Range y, int count);
