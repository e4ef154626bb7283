// Holds each math function to its error bound. With REAMP_MATH_SAMPLES=N it takes N random calls of each, and
// prints the largest errors for merge_table.py.
#include "measure.h"
#include "samples.h"
#include "support/float_modes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>

namespace {

struct Row {
  Function function;
  std::string name;
  std::string shape;
  double floatBound, doubleBound;
  Range range;
  bool isInFastMath;
};

#define ROW(isFast, name, shape, floatBound, doubleBound, low, high)                                         \
  {Function::name, #name, #shape, floatBound, doubleBound, {low, high}, isFast},
#define PRECISE_ROW(...) ROW(false, __VA_ARGS__)
#define FAST_ROW(...) ROW(true, __VA_ARGS__)
const Row kRows[] = {ALL_FUNCTIONS(PRECISE_ROW, FAST_ROW)};

/// The functions of fast_math that use the device's approximations. The others are the precise ones.
struct Approximation {
  Function function;
  Range range;
  Tolerance tolerance;
};

// clang-format off
const Approximation kApproximations[] = {
    {Function::cos,    {-100,  100}, {170, 1}},
    {Function::cosh,   {-4,    4},   {50}},
    {Function::exp,    {-80,   80},  {170}},
    {Function::exp2,   {-120,  120}, {16}},
    {Function::log,    {0.001, 100}, {16, 1}},
    {Function::log10,  {0.001, 100}, {16, 1}},
    {Function::log2,   {0.001, 100}, {16, 1}},
    {Function::pow,    {0.01,  50},  {340}},
    {Function::rsqrt,  {0.001, 100}, {16}},
    {Function::sin,    {-100,  100}, {170, 1}},
    {Function::sincos, {-100,  100}, {170, 1}},
    {Function::sinh,   {-4,    4},   {50}},
    {Function::sqrt,   {0.001, 100}, {16}},
    {Function::tan,    {-1.4,  1.4}, {340, 1}},
    {Function::tanh,   {-2,    2},   {50}},
};
// clang-format on

const char* const kAskedSamples = std::getenv("REAMP_MATH_SAMPLES");

int sampleCount() {
  if (!kAskedSamples)
    return 1000;
  char* end = nullptr;
  const long count = std::strtol(kAskedSamples, &end, 10);
  if (*end != 0 || count < 1 || count > 10'000'000)
    throw std::invalid_argument("REAMP_MATH_SAMPLES must be a number from 1 to 10000000");
  return static_cast<int>(count);
}

/// A nameless measurement stays out of the table.
template <class T>
void expectWithin(Tolerance tolerance, Function function, const std::vector<Arguments<T>>& calls,
                  const std::vector<Results<T>>& results, const std::string& name = "") {
  ASSERT_FALSE(calls.empty());
  const Worst worst = findWorst(function, calls, results, tolerance);
  EXPECT_EQ(worst.misses, 0) << "of " << calls.size() << " calls are beyond " << tolerance.bound
                             << " ulp; at worst " << worst.error << " ulp: " << worst.call;
  if (kAskedSamples && !name.empty())
    std::printf("ulp %s %s %g\n", name.c_str(), sizeof(T) == 4 ? "float" : "double", worst.error);
}

/// These work on the bits, so that even a device that flushes must give their exact results.
bool isExactByNature(const Row& row) {
  const Function others[] = {Function::copysign, Function::frexp, Function::logb, Function::nextafter};
  return row.shape == "classifier" || row.shape == "int_result" ||
         std::ranges::count(others, row.function) != 0;
}

template <class T>
using Caller = std::function<std::vector<Results<T>>(Function, const std::vector<Arguments<T>>&)>;

template <class T>
void expectPrecise(const Row& row, const Caller<T>& call, bool flushes, const std::string& name = "") {
  const int operands = row.shape == "ternary"                                                         ? 3
                       : row.shape == "binary" || row.shape == "quotient" || row.shape == "int_input" ? 2
                                                                                                      : 1;
  std::vector<Arguments<T>> calls = searchingSamples<T>(operands, row.range, sampleCount());
  const bool mayFlush = flushes && !isExactByNature(row);

  // Arguments for which the specification has no bound get one of ours.
  const auto setApart = [&](Tolerance tolerance, auto isUnbounded) {
    const auto unbounded = std::ranges::partition(calls, std::not_fn(isUnbounded));
    const std::vector<Arguments<T>> apart(unbounded.begin(), unbounded.end());
    calls.erase(unbounded.begin(), unbounded.end());
    expectWithin(tolerance, row.function, apart, call(row.function, apart), name.empty() ? name : name + "*");
  };
  if (row.function == Function::lgamma)
    setApart({16, 1, mayFlush}, [](Arguments<T> in) { return in.x > -10.001 && in.x < -2.264; });
  if (row.function == Function::scalb)
    setApart({3, 0, mayFlush}, [](Arguments<T> in) { return std::floor(in.y) < in.y; });

  const Tolerance tolerance{sizeof(T) == 4 ? row.floatBound : row.doubleBound, 0, mayFlush};
  expectWithin(tolerance, row.function, calls, call(row.function, calls), name);
}

void expectFast(const Row& row) {
  const auto* found = std::ranges::find(kApproximations, row.function, &Approximation::function);
  if (found == std::end(kApproximations))
    return expectPrecise<float>(row, callFast, deviceFlushesFloats());
  const auto calls = evenSamples(found->range, {-8, 8}, sampleCount());
  expectWithin(found->tolerance, row.function, calls, callFast(row.function, calls),
               "fast_math::" + row.name);
}

#define NAME(name, ...) Function::name,
const Function kWide[] = {WIDE_FUNCTIONS(NAME, NAME)};

template <class T>
void expectPreciseOnDevice(const Row& row) {
  if ((sizeof(T) == 8 || std::ranges::count(kWide, row.function) != 0) && !deviceHasDoubles())
    GTEST_SKIP() << "this device has no doubles";
  expectPrecise<T>(row, callPrecise<T>, sizeof(T) == 4 && deviceFlushesFloats(), row.name);
}

class RowTest : public testing::Test {
public:
  using Check = void (*)(const Row&);

  static void add(const char* suite, const Row& row, Check check) {
    testing::RegisterTest(suite, row.name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                          [&row, check]() -> testing::Test* { return new RowTest(row, check); });
  }

private:
  RowTest(const Row& row, Check check) : row_(row), check_(check) {}
  void TestBody() override { check_(row_); }

  const Row& row_;
  Check check_;
};

const bool kRegistered = [] {
  for (const Row& row : kRows) {
    RowTest::add("Float", row, expectPreciseOnDevice<float>);
    RowTest::add("Double", row, expectPreciseOnDevice<double>);
    if (row.isInFastMath)
      RowTest::add("Fast", row, expectFast);
  }
  return true;
}();

TEST(FlushingDevice, IsNeverOneWhoseInstructionsReampChooses) {
  const bool flushes = deviceFlushesFloats();
  std::printf("This device %s float denormals.\n", flushes ? "flushes" : "keeps");
  EXPECT_TRUE(!flushes || deviceHasShaderDriver());
}

TEST(FlushingDevice, KeepsFloatsWithinTheirBounds) {
  if (!kernelsFlushWithThisThread())
    GTEST_SKIP() << "only a device that runs in this process on the CPU can be made to flush";
  {
    const FloatModes flushing(FloatModes::kFlush);
    ASSERT_TRUE(deviceFlushesFloats());
  }
  const auto call = [](Function function, const std::vector<Arguments<float>>& calls) {
    const FloatModes flushing(FloatModes::kFlush);
    return callPrecise(function, calls);
  };
  for (const Row& row : kRows) {
    SCOPED_TRACE(row.name);
    expectPrecise<float>(row, call, true);
  }
}

TEST(Fast, PowHasTheSpecialCasesOfC) {
  std::vector<Arguments<float>> calls;
  for (float x : {0.0f, -0.0f, 1.0f, -1.0f, 0.5f, -2.0f, -7.3f, INFINITY, -INFINITY, NAN})
    for (float y : {0.0f, 1.0f, -1.0f, 2.0f, 3.0f, -4.0f, 0.5f, -0.5f, 1e10f, INFINITY, -INFINITY, NAN})
      calls.push_back({x, y, 0, 0});
  expectWithin({170}, Function::pow, calls, callFast(Function::pow, calls));
}

TEST(Fast, PowSquaresExactly) {
  const auto calls = evenSamples({-100, 100}, {2, 2}, 1000);
  expectWithin({0}, Function::pow, calls, callFast(Function::pow, calls));
}

TEST(Fast, HyperbolicFunctionsKeepTheirDigitsNearZero) {
  const auto calls = evenSamples({-1e-6, 1e-6}, {0, 0}, 1000);
  for (const Function function : {Function::sinh, Function::tanh})
    expectWithin({2}, function, calls, callFast(function, calls));
}

TEST(Measure, FindsEachKindOfError) {
  const auto errorOfSqrt = [](float x, float got, Tolerance tolerance) {
    return findWorst<float>(Function::sqrt, {{x, 0, 0, 0}}, {{got, 0, 0}}, tolerance).error;
  };
  EXPECT_EQ(errorOfSqrt(4, 2 + 0x3p-22f, {1}), 3);
  EXPECT_NEAR(errorOfSqrt(2, 0x1.6a09e6p0f, {1}), 0.203, 0.001);
  EXPECT_EQ(errorOfSqrt(2, 0x1.6a09e6p0f, {0}), 0);
  EXPECT_GT(errorOfSqrt(2, 0x1.6a09e8p0f, {0}), 0);
  EXPECT_EQ(errorOfSqrt(-0.0f, 0.0f, {1}), HUGE_VAL);
  EXPECT_EQ(errorOfSqrt(-1, 0, {1}), HUGE_VAL);
  EXPECT_GT(errorOfSqrt(0x1p-140f, 0, {1}), 1e6);
  EXPECT_EQ(errorOfSqrt(0x1p-140f, 0, {1, 0, true}), 0);
  EXPECT_GT(errorOfSqrt(0x1p-140f, 0x1p-63f, {1, 0, true}), 1e6);
}

} // namespace
