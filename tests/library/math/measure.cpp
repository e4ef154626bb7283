#include "measure.h"

#include "reference.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <sstream>

namespace {

template <class T>
double errorOf(T got, TrueValue<T> truth, Tolerance tolerance) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(got) || std::isnan(truth.nearest))
    return std::isnan(got) == std::isnan(truth.nearest) ? 0 : HUGE_VAL;
  const bool isRelative = tolerance.floor == 0;
  if (isRelative && std::signbit(got) != std::signbit(truth.nearest))
    return HUGE_VAL;
  if (got == truth.nearest && (tolerance.bound == 0 || std::isinf(got)))
    return 0;
  const long double size = std::fabs(truth.value), smallest = Limits::min();
  if (tolerance.mayFlush && got == 0 && size < smallest + tolerance.bound * Limits::denorm_min())
    return 0;
  if (std::isinf(truth.value) || (isRelative && truth.value == 0))
    return got == truth.value ? 0 : HUGE_VAL;

  // Infinity stands where the next number would.
  const long double place =
      std::isinf(got) ? std::copysign(std::ldexp(1.0L, Limits::max_exponent), got) : got;
  const int exponent = std::ilogb(std::max({size, smallest, static_cast<long double>(tolerance.floor)}));
  return static_cast<double>(std::ldexp(std::fabs(place - truth.value), Limits::digits - 1 - exponent));
}

template <class T>
double errorOf(Function function, Arguments<T> in, Results<T> got, Tolerance tolerance) {
  TrueResults<T> truth = trueResults(function, in);
  // These are what C leaves open.
  if (function == Function::remquo)
    got.whole = std::isnan(got.first) ? truth.whole : got.whole % 8;
  if (function == Function::lgamma && (std::isnan(in.x) || (in.x < 0 && std::floor(in.x) == in.x)))
    truth.whole = got.whole;
  if ((function == Function::fmax || function == Function::fmin) && in.x == 0 && in.y == 0)
    got.first =
        std::signbit(in.x) == std::signbit(in.y) ? got.first : std::copysign(got.first, truth.first.nearest);

  if (got.whole != truth.whole)
    return HUGE_VAL;
  return std::max(errorOf(got.first, truth.first, tolerance), errorOf(got.second, truth.second, tolerance));
}

/// The least error among the ways of flushing the arguments.
template <class T>
double leastError(Function function, Arguments<T> in, Results<T> got, Tolerance tolerance) {
  double least = errorOf(function, in, got, tolerance);
  if (!tolerance.mayFlush)
    return least;
  for (T Arguments<T>::* operand : {&Arguments<T>::x, &Arguments<T>::y, &Arguments<T>::z}) {
    if (least > 0.5 * (tolerance.bound > 0) && std::fpclassify(in.*operand) == FP_SUBNORMAL) {
      Arguments<T> flushed = in;
      flushed.*operand = std::copysign(T(0), in.*operand);
      least = std::min(least, leastError(function, flushed, got, tolerance));
    }
  }
  return least;
}

template <class T>
std::string describe(Function function, Arguments<T> in, Results<T> got) {
  const TrueResults<T> truth = trueResults(function, in);
  std::ostringstream text;
  text.precision(std::numeric_limits<T>::max_digits10);
  text << "(" << in.x << ", " << in.y << ", " << in.z << ", " << in.n << ") gives (" << got.first << ", "
       << got.second << ", " << got.whole << ") for (" << truth.first.nearest << ", " << truth.second.nearest
       << ", " << truth.whole << ")";
  return text.str();
}

} // namespace

template <class T>
Worst findWorst(Function function, const std::vector<Arguments<T>>& calls,
                const std::vector<Results<T>>& results, Tolerance tolerance) {
  Worst worst;
  for (size_t i = 0; i < calls.size(); ++i) {
    const double error = leastError(function, calls[i], results.at(i), tolerance);
    worst.misses += error > tolerance.bound;
    if (error > worst.error)
      worst = {error, worst.misses, describe(function, calls[i], results[i])};
  }
  return worst;
}

template Worst findWorst(Function, const std::vector<Arguments<float>>&, const std::vector<Results<float>>&,
                         Tolerance);
template Worst findWorst(Function, const std::vector<Arguments<double>>&, const std::vector<Results<double>>&,
                         Tolerance);
