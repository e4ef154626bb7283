// Values that nothing wrote or that the host has changed since, and zero divisors.
#include "checked/reports.h"

namespace {

TEST(Unset, EachTileStartsAfresh) {
  Numbers<1> numbers(4);
  const array_view<int> out = numbers.view;
  const Reports reports;
  parallel_for_each(out.extent.tile<2>(), [=](tiled_index<2> t) restrict(amp) {
    tile_static int shared;
    if (t.global[0] == 0)
      shared = 5;
    t.barrier.wait();
    out[t] = shared;
  });
  EXPECT_FAULTS("read of unset memory at +6, thread (2): nothing has written 'shared'");
}

TEST(Unset, CountersThatWereNotCleared) {
  array<int> counts(4);
  const Reports reports;
  parallel_for_each(extent<1>(2), [&](index<1> i) restrict(amp) {
    atomic_exchange(&counts[i], 0);
    atomic_fetch_inc(&counts[2 * i[0]]);
  });
  EXPECT_FAULTS("read of unset memory at +3, thread (1): nothing has written index (2) of 'counts', whose "
                "extent is (4)");
}

TEST(Unset, CopiesCarryTheGaps) {
  const int values[] = {1, 2, 3};
  array<int> first(4), out(4);
  copy(values, values + 3, first);
  const array<int> second = first;
  const Reports reports;
  parallel_for_each(out.extent, [&](index<1> i) restrict(amp) { out[i] = second[i]; });
  EXPECT_FAULTS("read of unset memory at +1, thread (3): nothing has written index (3) of 'second', whose "
                "extent is (4)");
}

TEST(Unset, DiscardedDataIsRead) {
  Numbers<1> numbers(4);
  const array_view<int> sums = numbers.view;
  sums.discard_data();
  const Reports reports;
  parallel_for_each(sums.extent, [=](index<1> i) restrict(amp) { sums[i] += 1; });
  EXPECT_FAULTS(
      "read of unset memory at +1, thread (0): nothing has written index (0) of 'sums', whose extent is (4)");
}

TEST(Unset, AStructMayBeCopiedHalfSet) {
  struct Pair {
    int used, spare;
  };
  array<Pair> first(2), second(2);
  const Reports reports;
  parallel_for_each(first.extent, [&](index<1> i) restrict(amp) {
    first[i].used = 1;
    second[i] = first[i];
  });
  EXPECT_FAULTS();
}

TEST(Stale, TheHostChangesItsMemoryBetweenLaunches) {
  Numbers<1> in(4), out(4);
  const array_view<const int> weights = in.view;
  const array_view<int> result = out.view;
  const Reports reports;
  for (int pass = 0; pass < 2; ++pass) {
    in.values[2] = 10 + pass;
    parallel_for_each(result.extent, [=](index<1> i) restrict(amp) { result[i] = weights[i]; });
  }
  EXPECT_FAULTS("read of a stale copy at +3, thread (2): the host has changed index (2) of 'weights', whose "
                "extent is (4), without calling refresh()");
  EXPECT_EQ(result[2], 10);
}

TEST(Stale, TheHostChangesAResult) {
  Numbers<1> numbers(4);
  const array_view<int> cells = numbers.view;
  cells.discard_data();
  parallel_for_each(cells.extent, [=](index<1> i) restrict(amp) { cells[i] = 1; });
  cells.synchronize();
  numbers.values[3] = 9;
  const Reports reports;
  parallel_for_each(cells.extent, [=](index<1> i) restrict(amp) { cells[i] *= 2; });
  EXPECT_FAULTS(
      "read of a stale copy at +1, thread (3): the host has changed index (3) of 'cells', whose extent "
      "is (4), without calling refresh()");
}

TEST(Stale, ChangesThatAreAnnouncedOrOverwrittenAreSound) {
  Numbers<1> numbers(4);
  const array_view<int> cells = numbers.view;
  auto twice = [=](index<1> i) restrict(amp) {
    cells[i] *= 2;
  };
  const Reports reports;
  parallel_for_each(cells.extent, twice);
  cells.synchronize();
  numbers.values[0] = 5;
  cells.refresh();
  parallel_for_each(cells.extent, twice);
  cells[1] = 7;
  parallel_for_each(cells.extent, twice);
  parallel_for_each(accelerator(L"simd").default_view, cells.extent, twice);
  parallel_for_each(cells.extent, twice);
  cells.synchronize();
  numbers.values[2] = 0;
  parallel_for_each(cells.extent, [=](index<1> i) restrict(amp) { cells[i] = 1; });
  parallel_for_each(cells.extent, twice);
  EXPECT_FAULTS();
}

TEST(Division, QuotientsAndRemaindersByZero) {
  Numbers<1> numbers(3);
  const array_view<int> cells = numbers.view;
  const Reports reports;
  parallel_for_each(cells.extent, [=](index<1> i) restrict(amp) {
    const int quotient = 6 / (cells[i] - 1);
    const unsigned remainder = 6U % static_cast<unsigned>(cells[i] - 2);
    cells[i] = quotient + static_cast<int>(remainder) + static_cast<int>(1.0F / static_cast<float>(i[0]));
  });
  EXPECT_FAULTS("integer division by zero at +2, thread (1)", "integer division by zero at +3, thread (2)");
}

} // namespace
