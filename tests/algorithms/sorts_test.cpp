#include "algorithms_test.h"

namespace {

template <class T, class Less>
void expectSorts(std::vector<T> keys, const Less& less) {
  std::vector<T> expected = keys;
  std::sort(expected.begin(), expected.end(), less);
  reamp::sort(array_view<T>(keys), less);
  expectEqual(keys, expected);
}

template <class T, class Less>
void expectStable(std::vector<T> keys, const Less& less) {
  const int count = keys.size();
  std::vector<int> places(count);
  std::iota(places.begin(), places.end(), 0);
  std::vector<int> expected = places;
  std::sort(expected.begin(), expected.end(),
            [&](int a, int b) { return less(keys[a], keys[b]) || (!less(keys[b], keys[a]) && a < b); });
  const std::vector<T> before = keys;
  reamp::sort_by_key(array_view<T>(keys), array_view<int>(places), less);
  expectEqual(places, expected);
  for (int i = 0; i < count; ++i)
    ASSERT_EQ(std::memcmp(&keys[i], &before[expected[i]], sizeof(T)), 0) << i;
}

TEST(Sort, OrdersIntegersOfAnyLength) {
  for (int length : lengths()) {
    const Words words = randomWords(length, length);
    expectSorts(words, std::less<>());
    expectSorts(std::vector<int>(words.begin(), words.end()), std::greater<int>());
  }
  expectSorts(Words(5000, ~0u), std::less<>());
}

TEST(Sort, TakesSeveralTilesInAChunk) {
  SKIP_ON_CHECKED();
  // An odd factor gives each number once.
  Words words = tabulate<unsigned>(1 << 24, [](int i) { return (i * 2654435761u % (1 << 24)) << 8; });
  reamp::sort(array_view<unsigned>(words));
  expectEach(words, [](int i) { return unsigned(i) << 8; });
}

template <class Real>
std::vector<Real> reals(int count) {
  using Limits = std::numeric_limits<Real>;
  const Real rare[] = {0, Limits::denorm_min(), Limits::infinity(), 1 + Limits::epsilon(), 1, Limits::max()};
  const Words words = randomWords(count);
  return tabulate<Real>(count, [&](int i) {
    return (i % 3 ? Real(words[i] % 999) / 7 : rare[words[i] % 6]) * (words[i] >> 31 ? -1 : 1);
  });
}

TEST(SortByKey, IsStableForRealsAndTakesBothZerosForOne) {
  for (int length : {1, 300, 9001}) {
    expectStable(reals<float>(length), std::less<>());
    expectStable(reals<float>(length), std::greater<>());
    expectStable(reals<double>(length), std::less<double>());
  }
}

struct ByRemainder {
  bool operator()(const Small& a, const Small& b) const restrict(cpu, amp) { return a.b % 37 < b.b % 37; }
};

TEST(SortByKey, IsStableForAProgramsOrder) {
  for (int length : lengths())
    expectStable(affines<Small>(length), ByRemainder());
}

TEST(SortByKey, TakesColumnsAndRefusesWhatDoesNotFit) {
  std::vector<float> keys{3, 0, 1, 0, 2, 0};
  std::vector<int> values{1, 2, 3, 4, 5, 6};
  const array_view<float, 2> keyView(3, 2, keys);
  const array_view<int, 2> valueView(3, 2, values);
  reamp::sort_by_key(keyView.section(0, 0, 3, 1), valueView.section(0, 1, 3, 1));
  EXPECT_REFUSED(reamp::sort_by_key(keyView, valueView.section(0, 1, 3, 1)), "(3, 2) and (3, 1) differ");
  EXPECT_REFUSED(reamp::sort_by_key(keyView[0], keyView[0].reinterpret_as<int>()), "overlap");
  EXPECT_EQ(contents(keyView), (std::vector<float>{1, 0, 2, 0, 3, 0}));
  EXPECT_EQ(contents(valueView), (std::vector{1, 4, 3, 6, 5, 2}));
}

} // namespace
