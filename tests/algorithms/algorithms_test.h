#pragma once

#include "kernels/kernel_checks.h"

#include <gmock/gmock.h>
#include <reamp/algorithms.h>

#include <numeric>

using namespace concurrency;

#define EXPECT_REFUSED(statement, text)                                                                      \
  EXPECT_THAT([&] { statement; }, testing::ThrowsMessage<runtime_exception>(testing::HasSubstr(text)))

/// Around the sizes of a row of lanes, a tile, and a CPU's and a GPU's chunk.
inline std::vector<int> lengths() {
  return {1, 2, 15, 17, 255, 256, 257, 1793, 3839, 3840, 3841, 16384, 16385, 70001};
}

/// x -> a * x + b. Composition is associative but does not commute. It has no default constructor.
template <int Spare>
struct Affine {
  Affine(unsigned a, unsigned b) restrict(cpu, amp) : a(a), b(b), spare{} {}
  bool operator==(const Affine& other) const { return a == other.a && b == other.b; }

  unsigned a, b, spare[Spare];
};

struct Compose {
  template <class T>
  T operator()(const T& first, const T& then) const restrict(cpu, amp) {
    return T(first.a * then.a, first.b * then.a + then.b);
  }
};

using Small = Affine<1>;
/// Too large for a tile's memory.
using Large = Affine<9>;

template <class T>
std::vector<T> affines(int count) {
  std::vector<T> all;
  for (unsigned word : randomWords(count))
    all.emplace_back(word | 1, word >> 7);
  return all;
}

#define SKIP_ON_CHECKED()                                                                                    \
  if (accelerator() == accelerator(L"checked"))                                                              \
  GTEST_SKIP() << "so many elements would take this device too long"
