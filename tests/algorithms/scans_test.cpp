#include "algorithms_test.h"

namespace {

template <class T, class Op>
void expectScans(const std::vector<T>& values, const T& init, const Op& op) {
  SCOPED_TRACE(values.size());
  std::vector<T> inclusive = values, exclusive = values, apart = values, inPlace = values;
  std::inclusive_scan(values.begin(), values.end(), inclusive.begin(), op);
  std::exclusive_scan(values.begin(), values.end(), exclusive.begin(), init, op);
  const array_view<T> out(apart), both(inPlace);
  reamp::inclusive_scan(array_view<const T>(values), out, op);
  reamp::exclusive_scan(both, both, init, op);
  out.synchronize();
  both.synchronize();
  expectEqual(apart, inclusive);
  expectEqual(inPlace, exclusive);
}

TEST(Scan, AddsAnyLength) {
  for (int length : lengths())
    expectScans(randomWords(length), 9u, std::plus<>());
}

TEST(Scan, KeepsTheOrderForAProgramsOperator) {
  for (int length : lengths()) {
    expectScans(affines<Small>(length), Small(5, 6), Compose());
    expectScans(affines<Large>(length), Large(5, 6), Compose());
  }
}

TEST(Scan, TakesSeveralTilesInAChunk) {
  SKIP_ON_CHECKED();
  expectScans(randomWords(15'000'001), 9u, std::plus<>());
}

TEST(Scan, GoesThroughSectionsThatOverlap) {
  Words words{1, 2, 3, 4, 5, 6, 7, 8, 9};
  const array_view<unsigned, 2> view(3, 3, words);
  reamp::inclusive_scan(view.section(0, 0, 3, 2), view.section(0, 1, 3, 2));
  EXPECT_EQ(contents(view), (Words{1, 1, 3, 4, 7, 12, 7, 19, 27}));
  reamp::exclusive_scan(view[0], view[1]);
  EXPECT_REFUSED(reamp::inclusive_scan(view, view.section(0, 0, 2, 3)),
                 "inclusive_scan: the extents (3, 3) and (2, 3)");
  EXPECT_EQ(contents(view), (Words{1, 1, 3, 0, 1, 2, 7, 19, 27}));
}

struct HasRemainder {
  bool operator()(const Small& each) const restrict(cpu, amp) { return each.b % divisor == 1; }
  unsigned divisor;
};

TEST(CopyIf, KeepsTheOrderAndLeavesTheRest) {
  for (int length : lengths()) {
    for (const HasRemainder keeps : {HasRemainder{1}, HasRemainder{2}, HasRemainder{50}}) {
      const std::vector<Small> all = affines<Small>(length);
      std::vector<Small> expected = all, actual = all;
      const int count = std::copy_if(all.begin(), all.end(), expected.begin(), keeps) - expected.begin();
      const array_view<Small> view(actual);
      EXPECT_EQ(reamp::copy_if(view, view, keeps), count);
      view.synchronize();
      expectEqual(actual, expected);
    }
  }
}

TEST(CopyIf, RefusesAnOutputThatIsTooSmall) {
  const std::vector<Small> all{{0, 1}, {1, 2}, {2, 3}, {3, 5}};
  std::vector<Small> few(2, Small(7, 7));
  EXPECT_REFUSED(reamp::copy_if(array_view<const Small>(all), array_view<Small>(few), HasRemainder{2}),
                 "3 elements are kept, but the output has room for 2");
  EXPECT_EQ(few, std::vector<Small>(2, Small(7, 7)));
  EXPECT_EQ(reamp::copy_if(array_view<const Small>(all), array_view<Small>(few), HasRemainder{4}), 2);
  EXPECT_EQ(few, (std::vector<Small>{{0, 1}, {3, 5}}));
}

} // namespace
