// Clang folds expressions of literals before any pass sees them. They must still get their run-time values.
#include "kernel_checks.h"

#include <climits>

using namespace concurrency;

namespace {

struct Case {
  int64_t actual;
  int64_t expected;
  int64_t line;
};

#define CHECK(expression, expected)                                                                          \
  cases[count++] = Case {                                                                                    \
    static_cast<int64_t>(expression), static_cast<int64_t>(expected), __LINE__                               \
  }

template <class Function>
void expectCases(const Function& function) {
  std::vector<Case> results(32);
  const array_view<Case> view(results);
  const int count = compute<int>(1, [=](int) restrict(amp) { return function(view, 0); })[0];
  ASSERT_GT(count, 0);
  for (int k = 0; k < count; ++k)
    EXPECT_EQ(view[k].actual, view[k].expected) << "at line " << view[k].line;
}

TEST(Literals, AreDivided) {
  const DeliberateFaults deliberate("division");
  expectCases([](array_view<Case> cases, int count) restrict(amp) {
    CHECK(1 / 0, -1);
    CHECK(0 / 0, -1);
    CHECK(-5 % 0, -1);
    CHECK(5u / 0u, UINT_MAX);
    CHECK(5u % 0u, UINT_MAX);
    CHECK(INT64_C(5) / INT64_C(0), -1);
    CHECK(INT_MIN / -1, INT_MIN);
    CHECK(INT_MIN % -1, 0);
    CHECK(INT64_MIN / -1, INT64_MIN);
    CHECK(1 / 0 + 3, 2);
    return count;
  });
}

TEST(Literals, AreShifted) {
  expectCases([](array_view<Case> cases, int count) restrict(amp) {
    CHECK(1 << 32, 1);
    CHECK(1 << 33, 2);
    CHECK(1 << -1, INT_MIN);
    CHECK(-8 >> 34, -2);
    CHECK(0x80000000u >> 63, 1);
    CHECK(INT64_C(1) << 33, INT64_C(8589934592));
    CHECK(INT64_C(1) << 65, 2);
    CHECK(3 << 31, INT_MIN);
    return count;
  });
}

TEST(Literals, Overflow) {
  expectCases([](array_view<Case> cases, int count) restrict(amp) {
    CHECK(INT_MAX + 1, INT_MIN);
    CHECK(INT_MIN - 1, INT_MAX);
    CHECK(-INT_MIN, INT_MIN);
    CHECK(65536 * 65537, 65536);
    return count;
  });
}

TEST(Literals, AreConverted) {
  expectCases([](array_view<Case> cases, int count) restrict(amp) {
    CHECK(static_cast<int>(1e20f), INT_MAX);
    CHECK(static_cast<int>(-1e20), INT_MIN);
    CHECK(static_cast<unsigned>(-1.0f), 0);
    CHECK(static_cast<unsigned>(5e9), UINT_MAX);
    CHECK(static_cast<int64_t>(1e20f), INT64_MAX);
    CHECK(static_cast<int>(0.0f / 0.0f), 0);
    return count;
  });
}

TEST(Literals, AreRightOperandsOfRunTimeValues) {
  const DeliberateFaults deliberate("division");
  const int nine = static_cast<int>(randomWords(9).size());
  expectCases([=](array_view<Case> cases, int count) restrict(amp) {
    CHECK(nine / 0, -1);
    CHECK(nine % 0, -1);
    CHECK(nine << 33, 18);
    CHECK(nine >> 32, 9);
    int changed = nine;
    CHECK(changed <<= 34, 36);
    CHECK(changed /= 0, -1);
    return count;
  });
}

TEST(Literals, InitialiseVariablesAndDecideBranches) {
  const DeliberateFaults faults("division");
  expectCases([](array_view<Case> cases, int count) restrict(amp) {
    const int zero = 0;
    const int quotient = 7 / zero;
    const int shifted = 1 << 35;
    const int table[3] = {1 / 0, 1 << 33, static_cast<int>(1e20f)};
    CHECK(quotient, -1);
    CHECK(shifted, 8);
    CHECK(table[0], -1);
    CHECK(table[1], 2);
    CHECK(table[2], INT_MAX);
    CHECK(1 / 0 == -1 ? 10 : 20, 10);
    CHECK((1 << 33) == 2 ? 10 : 20, 10);
    return count;
  });
}

TEST(Literals, IndexOutsideAPrivateArray) {
  const DeliberateFaults deliberate("range");
  expectCases([](array_view<Case> cases, int count) restrict(amp) {
    int values[2] = {1, 2};
    const int table[2] = {3, 4};
    values[2] = values[-1] = 9;
    CHECK(values[2], 0);
    CHECK(values[-1], 0);
    CHECK(table[2], 0);
    CHECK(values[0] + values[1], 3);
    return count;
  });
}

} // namespace
