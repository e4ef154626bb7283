// Direct3D's meaning of what C++ leaves undefined in arithmetic, for operands known at run time or after
// inlining. The references use wider types, in which nothing is undefined.
#include "kernel_checks.h"
#include "support/doubles.h"

#include <cmath>
#include <limits>

using namespace concurrency;

namespace {

using Exact = __int128;

template <class T>
using Limits = std::numeric_limits<T>;

template <class T>
std::vector<T> edgeValues() {
  const T least = Limits<T>::min(), greatest = Limits<T>::max();
  std::vector<T> values = {least, least + 1, greatest, greatest - 1, greatest / 2 + 1};
  for (const int64_t value : {INT64_C(0), INT64_C(1), -INT64_C(1), INT64_C(2), -INT64_C(2), INT64_C(3),
                              INT64_C(7), -INT64_C(7), INT64_C(31), INT64_C(32), INT64_C(33), INT64_C(63),
                              INT64_C(64), INT64_C(65), INT64_C(256), INT64_C(16777217), -INT64_C(123456789)})
    values.push_back(static_cast<T>(value));
  return values;
}

template <class T>
struct Results {
  T sum, difference, product, negation, quotient, remainder, left, right;
  unsigned comparisons;

  bool operator==(const Results& other) const { return all() == other.all(); }
  std::vector<T> all() const {
    return {
        sum, difference, product, negation, quotient, remainder, left, right, static_cast<T>(comparisons)};
  }
  friend void PrintTo(const Results& results, std::ostream* out) {
    *out << testing::PrintToString(results.all());
  }
};

template <class T>
Results<T> calculate(T a, T b) restrict(amp) {
  // An optimiser that assumed no overflow, or no zero divisor, would fold these comparisons.
  const T quotient = a / b;
  const unsigned comparisons = (a + 1 > a) | (a + b < a) << 1 | (a * 2 / 2 == a) << 2 | (b == 0) << 3;
  return {a + b, a - b, a * b, 0 - a, quotient, a % b, a << b, a >> b, comparisons};
}

template <class T>
Results<T> calculateExactly(T first, T second) {
  const auto wrap = [](Exact value) { return static_cast<T>(value); };
  const Exact a = first, b = second;
  const int shift = static_cast<int>(b & (8 * sizeof(T) - 1));
  const auto product = [](uint64_t x, uint64_t y) { return static_cast<T>(x * y); };
  const unsigned comparisons =
      (wrap(a + 1) > a) | (wrap(a + b) < a) << 1 | (wrap(a * 2) / 2 == a) << 2 | (b == 0) << 3;
  return {wrap(a + b),
          wrap(a - b),
          product(first, second),
          wrap(-a),
          wrap(b == 0 ? -1 : a / b),
          wrap(b == 0 ? -1 : a % b),
          product(first, UINT64_C(1) << shift),
          wrap(a >> shift),
          comparisons};
}

template <class T>
class Integers : public testing::Test {};
using IntegerTypes = testing::Types<int, unsigned, int64_t, uint64_t>;
TYPED_TEST_SUITE(Integers, IntegerTypes);

TYPED_TEST(Integers, TakeVaryingOperands) {
  const DeliberateFaults deliberate("division");
  using T = TypeParam;
  const std::vector<T> values = edgeValues<T>();
  const array_view<const T> view(values);
  const int count = view.extent[0];
  expectEach(
      compute<Results<T>>(
          count * count, [=](int i) restrict(amp) { return calculate(view[i / count], view[i % count]); }),
      [&](int i) { return calculateExactly(values[i / count], values[i % count]); });
}

TYPED_TEST(Integers, TakeUniformOperands) {
  const DeliberateFaults deliberate("division");
  using T = TypeParam;
  const std::vector<T> values = edgeValues<T>();
  const array_view<const T> view(values);
  const int count = view.extent[0];
  for (const T b : values) {
    SCOPED_TRACE(b);
    const auto actual = compute<Results<T>>(
        count + 1, [=](int i) restrict(amp) {
          return i < count ? calculate(view[i], b) : calculate(view[0], b);
        });
    expectEach(actual, [&](int i) { return calculateExactly(values[i % count], b); });
  }
}

template <class T, int64_t... Constants>
void expectConstantOperands() {
  const std::vector<T> values = edgeValues<T>();
  const array_view<const T> view(values);
  const int count = view.extent[0];
  const int constants = sizeof...(Constants);
  constexpr T least = Limits<T>::min();

  const array_view<Results<T>, 3> output(count, constants, 2);
  parallel_for_each(
      view.extent, [=](index<1> i) restrict(amp) {
        int k = 0;
        ((output(i[0], k, 0) = calculate<T>(view[i], Constants),
          output(i[0], k++, 1) = calculate<T>(least, Constants)),
         ...);
      });
  const T operands[] = {static_cast<T>(Constants)...};
  expectEach(contents(output), [&](int i) {
    return calculateExactly(i % 2 ? least : values[i / 2 / constants], operands[i / 2 % constants]);
  });
}

TYPED_TEST(Integers, TakeOperandsThatInliningMakesConstant) {
  const DeliberateFaults deliberate("division");
  expectConstantOperands<TypeParam, 0, -1, 7, 64>();
}

TEST(Division, IsExactForRandomOperandsOfEveryMagnitude) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    const unsigned divisor = (mix(p.x, 1) >> p.i % 32) | 1;
    const int a = static_cast<int>(p.x), b = static_cast<int>(divisor) * (p.n % 2 && p.i % 32 ? -1 : 1);
    return mix(mix(p.x / divisor, p.x % divisor), mix(a / b, a % b));
  });
}

TEST(Division, DoesNotTrapInLanesThatSkipIt) {
  expectSameAsHost<int>([](Point p) restrict(cpu, amp) {
    const int divisor = p.i % 3 - 1;
    const int dividend = p.x & 1 ? -2147483647 - 1 : p.i;
    if (divisor == 1 || (divisor != 0 && dividend >= 0))
      return dividend / divisor;
    return p.i > kThreads ? 100 / p.n : 5;
  });
}

TEST(Overflow, WrapsBeforeAValueIsWidened) {
  const int start = Limits<int>::max() - 20;
  expectEach(compute<int64_t>(
                 kThreads, [=](int i) restrict(amp) { return static_cast<int64_t>(start + i); }),
             [&](int64_t i) { return i <= 20 ? start + i : start + i - (INT64_C(1) << 32); });
}

TEST(Overflow, EndsALoopThatCountsPastTheGreatestInt) {
  const auto actual = compute<int>(
      kThreads, [](int i) restrict(amp) {
        int rounds = 0;
        for (int k = 2147483647 - i; k > 0; ++k)
          ++rounds;
        return rounds;
      });
  expectEach(actual, [](int i) { return i + 1; });
}

template <class To>
To saturated(long double value) {
  if (std::isnan(value))
    return 0;
  if (value <= Limits<To>::min())
    return Limits<To>::min();
  return value >= Limits<To>::max() ? Limits<To>::max() : static_cast<To>(value);
}

template <class To, class From>
To convert(From value) restrict(amp) {
  return static_cast<To>(value);
}

template <class To, class From>
void expectSaturation() {
  std::vector<From> values = {Limits<From>::quiet_NaN()};
  for (const double size :
       {0.0, 0.99, 1.5, 2147483520.0, 2147483647.5, 0x1p31, 2147483649.0, 4294967040.0, 4294967295.5, 0x1p32,
        0x1.fffffep62, 0x1p63, 0x1.fffffep63, 0x1p64, 1e30, HUGE_VAL}) {
    values.push_back(static_cast<From>(size));
    values.push_back(static_cast<From>(-size));
  }
  const array_view<const From> view(values);
  const int count = view.extent[0];
  const auto actual = compute<To>(
      count + 3, [=](int i) restrict(amp) {
        const To others[3] = {convert<To, From>(1e30f), convert<To, From>(-1e30f), convert<To>(view[0])};
        return i < count ? convert<To>(view[i]) : others[i - count];
      });
  expectEach(actual, [&](int i) {
    const From others[3] = {1e30f, -1e30f, values[0]};
    return saturated<To>(i < count ? values[i] : others[i - count]);
  });
}

TYPED_TEST(Integers, SaturateWhenConvertedFromFloat) {
  expectSaturation<TypeParam, float>();
}

TYPED_TEST(Integers, SaturateWhenConvertedFromDouble) {
  SKIP_WITHOUT_DOUBLES();
  expectSaturation<TypeParam, double>();
}

TYPED_TEST(Integers, RoundToTheNearestFloatAndDouble) {
  SKIP_WITHOUT_DOUBLES();
  using T = TypeParam;
  const std::vector<T> values = edgeValues<T>();
  const array_view<const T> view(values);
  const auto actual = compute<double>(
      2 * view.extent[0], [=](int i) restrict(amp) {
        return i % 2 ? static_cast<float>(view[i / 2]) : static_cast<double>(view[i / 2]);
      });
  expectEach(actual, [&](int i) {
    return i % 2 ? static_cast<float>(values[i / 2]) : static_cast<double>(values[i / 2]);
  });
}

TEST(Floats, RoundAnIntegerThatIsConvertedBack) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    const unsigned large = (p.x >> 2) + (1u << 29);
    return static_cast<unsigned>(static_cast<float>(large)) +
           3 * static_cast<int>(static_cast<float>(-static_cast<int>(large)));
  });
}

TEST(Floats, CompareWithNanAndInfinity) {
  const std::vector<float> values = {NAN, -INFINITY, -1, -0.0f, 0, 1, INFINITY};
  const array_view<const float> view(values);
  const auto order = [](float a, float b) restrict(cpu, amp) {
    const float smaller = a < b ? a : b;
    return (a < b) | (a <= b) << 1 | (a == b) << 2 | (a != b) << 3 | !(a > b) << 4 |
           (smaller != smaller) << 5 | (a - a == 0) << 6 | static_cast<bool>(a) << 7;
  };
  expectEach(compute<int>(
                 49, [=](int i) restrict(amp) { return order(view[i / 7], view[i % 7]); }),
             [&](int i) { return order(values[i / 7], values[i % 7]); });
}

TEST(Floats, AreNeitherWidenedNorReassociated) {
  expectSameAsHost<float>([](Point p) restrict(cpu, amp) {
    float sum = 16777216.0f;
    for (int k = 0; k < p.i % 9; ++k)
      sum += 1.0f;
    return (sum + p.x % 7) - 16777216.0f;
  });
}

TEST(Floats, DivideWithinTwoAndAHalfUlp) {
  const auto operand = [](int i, int which) restrict(cpu, amp) {
    return 1.0f + (mix(mix(i, which), 0) >> 9);
  };
  const auto actual =
      compute<float>(5000, [=](int i) restrict(amp) { return operand(i, 0) / operand(i, 1); });
  for (int i = 0; i < 5000; ++i) {
    const double exact = static_cast<double>(operand(i, 0)) / operand(i, 1);
    ASSERT_NEAR(actual[i], exact, 2.5 * std::ldexp(1.0, std::ilogb(exact) - 23)) << "thread " << i;
  }
}

} // namespace
