#include "algorithms_test.h"

namespace {

TEST(Reduce, AddsAnyLength) {
  for (int length : lengths()) {
    const Words words = randomWords(length);
    const array_view<const unsigned> view(words);
    const unsigned sum = std::accumulate(words.begin(), words.end(), 5u);
    EXPECT_EQ(reamp::reduce(view, 5u), sum) << length;
  }
}

template <class T>
void expectOrderKept() {
  for (int length : lengths()) {
    const std::vector<T> all = affines<T>(length);
    EXPECT_EQ(reamp::reduce(array_view<const T>(all), T(3, 4), Compose()),
              std::accumulate(all.begin(), all.end(), T(3, 4), Compose()))
        << length;
  }
}

TEST(Reduce, KeepsTheOrderForAProgramsOperator) {
  expectOrderKept<Small>();
  expectOrderKept<Large>();
}

TEST(Reduce, TakesArraysSectionsAndAnotherView) {
  const Words words = randomWords(40 * 50);
  const accelerator_view other = accelerator().create_view();
  const array<unsigned, 2> whole(40, 50, words.begin(), other);
  EXPECT_EQ(reamp::reduce(whole), std::accumulate(words.begin(), words.end(), 0u));
  unsigned sum = 0;
  for (int row = 3; row < 33; ++row)
    sum = std::accumulate(&words[row * 50 + 7], &words[row * 50 + 27], sum);
  EXPECT_EQ(reamp::reduce(accelerator().default_view, whole.section(3, 7, 30, 20), 0u, std::plus<>()), sum);
  EXPECT_THROW(reamp::reduce(accelerator(L"cpu").default_view, whole), unsupported_feature);
}

TEST(TransformReduce, GivesTheSameBitsEachTime) {
  const Words words = randomWords(300'001);
  const auto reals = tabulate<float>(words.size(), [&](int i) { return words[i] / 3e9f; });
  const array_view<const float> view(reals);
  const float first = reamp::transform_reduce(view, view, 0.0f);
  EXPECT_NEAR(first / std::inner_product(reals.begin(), reals.end(), reals.begin(), 0.0), 1, 1e-5);
  for (int run = 0; run < 5; ++run)
    EXPECT_EQ(reamp::transform_reduce(view, view, 0.0f), first);
  EXPECT_REFUSED(reamp::transform_reduce(view, view.section(0, 9), 0.0f), "(300001) and (9) differ");
}

TEST(TransformReduce, CallsAFunctionThatHasAViewOfItsOwn) {
  const Words words = randomWords(20'000), table = randomWords(16, 2);
  const array_view<const unsigned> lookUp(table);
  EXPECT_EQ(reamp::transform_reduce(
                array_view<const unsigned>(words), 1u,
                std::bit_xor<unsigned>(), [=](unsigned word) restrict(amp) { return lookUp[word % 16]; }),
            std::accumulate(words.begin(), words.end(), 1u,
                            [&](unsigned all, unsigned word) { return all ^ table[word % 16]; }));
}

TEST(Extremes, AreTheFirstOfEquals) {
  for (int length : lengths()) {
    const Words words = randomWords(3 * length, length);
    const auto numbers = tabulate<int>(3 * length, [&](int i) { return int(words[i] % 500) - 250; });
    const array_view<const int, 2> view(3, length, numbers);
    const auto indexOf = [&](auto found) {
      const int place = found - numbers.begin();
      return index<2>(place / length, place % length);
    };
    EXPECT_EQ(reamp::min_element(view), indexOf(std::min_element(numbers.begin(), numbers.end())));
    EXPECT_EQ(reamp::max_element(view), indexOf(std::max_element(numbers.begin(), numbers.end())));
  }
}

TEST(Histogram, CountsWhatIsInRange) {
  for (int bins : {1, 300, 4096, 4097}) {
    const Words words = randomWords(70'001, bins);
    const auto numbers = tabulate<int>(words.size(), [&](int i) { return int(words[i] % (bins + 9)) - 4; });
    std::vector<unsigned> expected(bins), counts(bins, 77);
    for (int number : numbers)
      if (number >= 0 && number < bins)
        ++expected[number];
    reamp::histogram(array_view<const int>(numbers), array_view<unsigned>(counts));
    expectEqual(counts, expected);
  }
}

TEST(Histogram, TakesAFunctionAndMayOverwriteItsInput) {
  std::vector<int> numbers{10, 25, 27, 3, 99, 21};
  const array_view<int> view(numbers);
  reamp::histogram(view, view.section(0, 3), [](int number) restrict(amp) { return number / 10; });
  EXPECT_EQ(contents(view), (std::vector{1, 1, 3, 3, 99, 21}));
}

TEST(FillAndTransform, WriteTheirSectionAlone) {
  std::vector<int> numbers(12);
  std::iota(numbers.begin(), numbers.end(), 0);
  const array_view<int, 2> view(3, 4, numbers);
  reamp::fill(view.section(0, 1, 2, 1), -1);
  const auto twice = [](int x) restrict(amp) {
    return 2 * x;
  };
  reamp::transform(view.section(0, 1, 3, 2), view.section(0, 2, 3, 2), twice);
  EXPECT_EQ(contents(view), (std::vector{0, -1, -2, 4, 4, -1, -2, 12, 8, 9, 18, 20}));
  const auto top = view.section(0, 0, 1, 4);
  reamp::transform(top, view.section(2, 0, 1, 4), top, std::minus<int>());
  EXPECT_REFUSED(reamp::transform(view.section(0, 0, 2, 4), view, twice), "(2, 4) and (3, 4) differ");
  EXPECT_EQ(contents(view), (std::vector{-8, -10, -20, -16, 4, -1, -2, 12, 8, 9, 18, 20}));
}

} // namespace
