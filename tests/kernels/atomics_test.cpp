// Every atomic operation, on buffers and on tile memory, with lanes that hit the same address.
#include "kernel_checks.h"

#include <algorithm>
#include <numeric>

using namespace concurrency;

namespace {

enum Operation { Add, Sub, Inc, Dec, And, Or, Xor, Min, Max, CommutingOperations };
const int kExchange = CommutingOperations;

template <class T>
T applyAtomically(int operation, T* target, T value) restrict(amp) {
  switch (operation) {
  case Add:
    return atomic_fetch_add(target, value);
  case Sub:
    return atomic_fetch_sub(target, value);
  case Inc:
    return atomic_fetch_inc(target);
  case Dec:
    return atomic_fetch_dec(target);
  case And:
    return atomic_fetch_and(target, value);
  case Or:
    return atomic_fetch_or(target, value);
  case Xor:
    return atomic_fetch_xor(target, value);
  case Min:
    return atomic_fetch_min(target, value);
  case Max:
    return atomic_fetch_max(target, value);
  default:
    return atomic_exchange(target, value);
  }
}

template <class T>
T applied(int operation, T old, T value) {
  const unsigned a = old, b = value;
  const unsigned least = std::min(old, value), greatest = std::max(old, value);
  const unsigned results[] = {a + b, a - b, a + 1, a - 1, a & b, a | b, a ^ b, least, greatest, b};
  return static_cast<T>(results[operation]);
}

template <class T>
std::vector<T> randomValues(int count, unsigned seed) {
  const Words words = randomWords(count, seed);
  return std::vector<T>(words.begin(), words.end());
}

template <class T>
class Atomics : public testing::Test {};
using Integers = testing::Types<int, unsigned>;
TYPED_TEST_SUITE(Atomics, Integers);

TYPED_TEST(Atomics, ReturnTheOldValue) {
  using T = TypeParam;
  std::vector<T> start = randomValues<T>(kThreads, 1);
  const std::vector<T> operands = randomValues<T>(kThreads, 2);
  start[Inc] = static_cast<T>(-1);
  start[Dec] = 0;

  std::vector<T> cells = start;
  const array_view<T> targets(cells);
  const array_view<const T> values(operands);
  const int operations = kExchange + 1;
  expectEqual(compute<T>(
                  kThreads, [=
  ](int i) restrict(amp) { return applyAtomically(i % operations, &targets[i], values[i]); }),
              start);
  expectEach(contents(targets), [&](int i) { return applied(i % operations, start[i], operands[i]); });
}

/// About three threads of a tile meet in each cell, so that `and` and `or` still lose or gain bits.
const int kTile = 50;
const int kCells = 17;
const int kTiles = 40;

/// `launch(operation, cells, values)` applies each value to cell `value % kCells` of its tile's row.
template <class T, class Launch>
void expectContendedCells(const Launch& launch) {
  const std::vector<T> operands = randomValues<T>(kTiles * kTile, 3);
  for (int operation = 0; operation < CommutingOperations; ++operation) {
    SCOPED_TRACE(testing::Message() << "operation " << operation);
    std::vector<T> cells = randomValues<T>(kTiles * kCells, 4), expected = cells;
    for (int i = 0; i < kTiles * kTile; ++i) {
      T& cell = expected[i / kTile * kCells + static_cast<unsigned>(operands[i]) % kCells];
      cell = applied(operation, cell, operands[i]);
    }
    const array_view<T, 2> view(kTiles, kCells, cells);
    launch(operation, view, array_view<const T>(operands));
    expectEqual(contents(view), expected);
  }
}

TYPED_TEST(Atomics, ContendInABuffer) {
  using T = TypeParam;
  expectContendedCells<T>([](int operation, array_view<T, 2> cells, array_view<const T> values) {
    parallel_for_each(
        values.extent, [=](index<1> i) restrict(amp) {
          applyAtomically(operation, &cells(i[0] / kTile, static_cast<unsigned>(values[i]) % kCells),
                          values[i]);
        });
  });
}

TYPED_TEST(Atomics, ContendInTileMemory) {
  using T = TypeParam;
  expectContendedCells<T>([](int operation, array_view<T, 2> cells, array_view<const T> values) {
    parallel_for_each(
        tiled_extent<kTile>(values.extent), [=](tiled_index<kTile> t) restrict(amp) {
          tile_static T shared[kCells];
          const int i = t.local[0];
          if (i < kCells)
            shared[i] = cells(t.tile[0], i);
          t.barrier.wait();
          applyAtomically(operation, &shared[static_cast<unsigned>(values[t.global]) % kCells],
                          values[t.global]);
          t.barrier.wait();
          if (i < kCells)
            cells(t.tile[0], i) = shared[i];
        });
  });
}

TYPED_TEST(Atomics, CompareBeforeTheyExchange) {
  using T = TypeParam;
  std::vector<T> cells = tabulate<T>(kThreads, [](int i) { return i % 3; });
  const array_view<T> view(cells);
  const auto actual = compute<T>(
      kThreads, [=](int i) restrict(amp) {
        T expected = 1;
        const bool stored = atomic_compare_exchange(&view[i], &expected, static_cast<T>(i + 10));
        return expected * 2 + stored;
      });
  expectEach(actual, [](int i) { return i % 3 * 2 + (i % 3 == 1); });
  expectEach(contents(view), [](int i) { return i % 3 == 1 ? i + 10 : i % 3; });
}

template <class T>
std::vector<T> sorted(std::vector<T> values) {
  std::sort(values.begin(), values.end());
  return values;
}

TEST(AtomicsOnOneAddress, GiveEachThreadItsOwnTicket) {
  const int count = 200003;
  Words counter(1);
  const array_view<unsigned> next(counter);
  const auto tickets = compute(count, [=](int) restrict(amp) { return atomic_fetch_inc(&next[0]); });
  expectEach(sorted(tickets), [](int i) { return i; });
  EXPECT_EQ(next[0], static_cast<unsigned>(count));
}

TEST(AtomicsOnOneAddress, CompactTheLanesThatAreActive) {
  const Words words = randomWords(5003);
  Words expected, counter(1), kept(words.size());
  for (const unsigned word : words)
    expected.insert(expected.end(), word % 3, word);
  kept.resize(expected.size());

  const array_view<const unsigned> input(words);
  const array_view<unsigned> next(counter), output(kept);
  parallel_for_each(
      input.extent, [=](index<1> i) restrict(amp) {
        for (unsigned copies = input[i] % 3; copies > 0; --copies)
          output[atomic_fetch_add(&next[0], 1u)] = input[i];
      });
  EXPECT_EQ(next[0], expected.size());
  expectEqual(sorted(contents(output)), sorted(expected));
}

TEST(AtomicsOnOneAddress, PassEachExchangedFloatOnOnce) {
  std::vector<float> cell = {0.5f};
  const array_view<float> view(cell);
  auto seen =
      compute<float>(kThreads, [=](int i) restrict(amp) { return atomic_exchange(&view[0], i + 1.5f); });
  seen.push_back(view[0]);
  expectEach(sorted(seen), [](int i) { return i + 0.5f; });
}

void multiplyAtomically(unsigned* target, unsigned factor) restrict(amp) {
  unsigned seen = 0;
  while (!atomic_compare_exchange(target, &seen, seen * factor)) {
  }
}

TEST(AtomicsOnOneAddress, RetryUntilTheyWinInTileMemoryAndInABuffer) {
  Words product = {1};
  const array_view<unsigned> total(product);
  parallel_for_each(
      extent<1>(kTiles * kTile).tile<kTile>(), [=](tiled_index<kTile> t) restrict(amp) {
        tile_static unsigned partial;
        if (t.local[0] == 0)
          partial = 1;
        t.barrier.wait();
        multiplyAtomically(t.local[0] % 3 ? &partial : &total[0], 2 * t.global[0] + 1);
        t.barrier.wait();
        if (t.local[0] == kTile - 1)
          multiplyAtomically(&total[0], partial);
      });
  unsigned expected = 1;
  for (int i = 0; i < kTiles * kTile; ++i)
    expected *= 2 * i + 1;
  EXPECT_EQ(total[0], expected);
}

TEST(AtomicsOnOneAddress, ElectOneThreadOfEachTile) {
  const array_view<int, 2> votes(kTiles, kTile);
  parallel_for_each(
      votes.extent.tile<1, kTile>(), [=](tiled_index<1, kTile> t) restrict(amp) {
        tile_static int taken;
        if (t.local[1] == 0)
          taken = 0;
        t.barrier.wait();
        votes[t.global] = atomic_exchange(&taken, 1) == 0;
      });
  const auto elected = contents(votes);
  for (auto first = elected.begin(); first != elected.end(); first += kTile)
    EXPECT_EQ(std::accumulate(first, first + kTile, 0), 1);
}

TEST(AtomicsOnOneAddress, AddUpThroughOverlappingViewsAndStructFields) {
  struct Pair {
    int first;
    int second;
  };
  std::vector<int> cells(6);
  const array_view<int> whole(cells), part = whole.section(3, 2);
  const array_view<Pair> pairs = whole.reinterpret_as<Pair>();
  parallel_for_each(
      extent<1>(10007), [=](index<1>) restrict(amp) {
        atomic_fetch_add(&whole[3], 1);
        atomic_fetch_add(&part[0], 10);
        atomic_fetch_sub(&pairs[1].second, 100);
      });
  expectEqual(contents(whole), {0, 0, 0, -89 * 10007, 0, 0});
}

} // namespace
