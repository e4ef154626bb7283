// What the kernel tests share: inputs, a launch that collects one value a thread, and the comparison.
#pragma once

#include "support/setting.h"

#include <amp.h>
#include <gtest/gtest.h>

#include <cstring>
#include <random>
#include <vector>

using Words = std::vector<unsigned>;

/// Several lane groups and a remainder, at every vector width.
const int kThreads = 203;

inline Words randomWords(int count, unsigned seed = 1) {
  std::mt19937 random(seed);
  Words words(count);
  for (unsigned& word : words)
    word = static_cast<unsigned>(random());
  return words;
}

/// Depends on the order of its uses, so a skipped, repeated or swapped step changes the outcome.
inline unsigned mix(unsigned state, unsigned value) restrict(cpu, amp) {
  return ((state ^ (state >> 15)) + value) * 2654435761u + 1;
}

template <class T, class Function>
std::vector<T> tabulate(int count, const Function& function) {
  std::vector<T> values(count);
  for (int i = 0; i < count; ++i)
    values[i] = function(i);
  return values;
}

template <class T>
void expectEqual(const std::vector<T>& actual, const std::vector<T>& expected,
                 const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  ASSERT_EQ(actual.size(), expected.size());
  size_t first = 0;
  size_t wrong = 0;
  for (size_t i = 0; i < actual.size(); ++i)
    if (!(actual[i] == expected[i]) && wrong++ == 0)
      first = i;
  if (wrong != 0)
    ADD_FAILURE_AT(file, line) << wrong << " of " << actual.size() << " elements are wrong. The first is ["
                               << first << "]: " << testing::PrintToString(actual[first]) << " instead of "
                               << testing::PrintToString(expected[first]);
}

template <class T, class Function>
void expectEach(const std::vector<T>& actual, const Function& expected, const char* file = __builtin_FILE(),
                int line = __builtin_LINE()) {
  expectEqual(actual, tabulate<T>(static_cast<int>(actual.size()), expected), file, line);
}

template <class View>
auto contents(const View& view) {
  std::vector<std::remove_const_t<typename View::value_type>> values(view.get_extent().size());
  concurrency::copy(view, values.begin());
  return values;
}

/// Gives `function(i)` from a kernel for each i below `count`, and checks that no thread ran beyond them.
template <class T = unsigned, class Function>
std::vector<T> compute(int count, const Function& function) {
  const int margin = 70;
  std::vector<T> results(count + margin);
  std::memset(static_cast<void*>(results.data()), 0x5A, results.size() * sizeof(T));
  const std::vector<T> before = results;

  const concurrency::array_view<T> output(count + margin, results);
  concurrency::parallel_for_each(
      concurrency::extent<1>(count), [=](concurrency::index<1> i) restrict(amp) {
        output[i] = function(i[0]);
      });
  output.synchronize();

  EXPECT_EQ(std::memcmp(&results[count], &before[count], margin * sizeof(T)), 0) << "a surplus thread ran";
  return std::vector<T>(results.begin(), results.begin() + count);
}

/// One value of each kind that a vectoriser tells apart.
struct Point {
  int i;      ///< Linear in the lane.
  unsigned x; ///< Varying.
  int n;      ///< Uniform, but unknown until the launch.
};

/// Compares a restrict(cpu, amp) function of a Point in a kernel with the same function as plain C++.
template <class T = unsigned, class Function>
void expectSameAsHost(const Function& function) {
  for (const int n : {0, 1, 2, 7, 12}) {
    SCOPED_TRACE(testing::Message() << "n = " << n);
    const Words words = randomWords(kThreads, n);
    const concurrency::array_view<const unsigned> input(kThreads, words);
    expectEach(compute<T>(
                   kThreads, [=](int i) restrict(amp) { return function(Point{i, input[i], n}); }),
               [&](int i) { return function(Point{i, words[i], n}); });
  }
}
