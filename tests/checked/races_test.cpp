// Races, and barriers that only some threads reach.
#include "checked/reports.h"

#include <amp_graphics.h>

namespace {

TEST(Race, ThreadsAddToOneElement) {
  Numbers<1> numbers(1);
  const array_view<int> sum = numbers.view;
  const Reports reports;
  parallel_for_each(extent<1>(64), [=](index<1> i) restrict(amp) { sum[0] += i[0]; });
  EXPECT_FAULTS(
      "race at +1, thread (1): it reads index (0) of 'sum', whose extent is (1); thread (0) writes it "
      "at +1");
}

TEST(Race, IsFoundWhicheverThreadRunsFirst) {
  Numbers<1> numbers(8);
  const array_view<int> cells = numbers.view;
  const Reports reports;
  parallel_for_each(extent<1>(7), [=](index<1> i) restrict(amp) {
    const int next = cells[i + 1];
    cells[i] = next;
  });
  parallel_for_each(extent<1>(7), [=](index<1> i) restrict(amp) {
    const int previous = cells[i];
    cells[i + 1] = previous;
  });
  EXPECT_FAULTS("race at +3, thread (1): it writes index (1) of 'cells', whose extent is (8); thread (0) "
                "reads it at +2",
                "race at +6, thread (1): it reads index (1) of 'cells', whose extent is (8); thread (0) "
                "writes it at +7");
}

TEST(Race, TheLastOfManyReadersWrites) {
  Numbers<1> numbers(9);
  const array_view<int> cells = numbers.view;
  const Reports reports;
  parallel_for_each(extent<1>(8), [=](index<1> i) restrict(amp) {
    cells[i] = cells[8];
    if (i[0] == 7)
      cells[8] = 0;
  });
  EXPECT_FAULTS("race at +4, thread (7): it writes index (8) of 'cells', whose extent is (9); thread (0) "
                "reads it at +2");
}

TEST(Race, TwoViewsOfOneSource) {
  Numbers<1> numbers(8);
  const array_view<const int> in = numbers.view.section(1, 7);
  const array_view<int> out = numbers.view;
  const Reports reports;
  parallel_for_each(in.extent, [=](index<1> i) restrict(amp) { out[i] = in[i]; });
  EXPECT_FAULTS(
      "race at +1, thread (1): it writes index (1) of 'out', whose extent is (8); thread (0) reads it at +1");
}

TEST(Race, AMissingBarrierIsOneFault) {
  Numbers<1> numbers(8);
  const array_view<int> cells = numbers.view;
  const Reports reports;
  parallel_for_each(cells.extent.tile<4>(), [=](tiled_index<4> t) restrict(amp) {
    tile_static int block[4];
    block[t.local[0]] = cells[t];
    cells[t] = block[3 - t.local[0]];
  });
  EXPECT_FAULTS(
      "race at +3, thread (2): it writes index (2) of 'block', whose extent is (4); thread (1) reads it "
      "at +4, with no barrier between");
}

TEST(Race, TheSecondBarrierOfALoopIsMissing) {
  Numbers<1> numbers(3);
  const array_view<int> cells = numbers.view;
  const Reports reports;
  parallel_for_each(cells.extent.tile<3>(), [=](tiled_index<3> t) restrict(amp) {
    tile_static int block[3];
    for (int step = 0; step < 2; ++step) {
      block[t.local[0]] = cells[t];
      t.barrier.wait();
      cells[t] += block[0];
    }
  });
  EXPECT_FAULTS(
      "race at +6, thread (1): it reads index (0) of 'block', whose extent is (3); thread (0) writes it "
      "at +4, with no barrier between");
}

TEST(Race, ABarrierDoesNotOrderTiles) {
  Numbers<1> numbers(12);
  const array_view<int> cells = numbers.view;
  const Reports reports;
  parallel_for_each(cells.extent.tile<3>(), [=](tiled_index<3> t) restrict(amp) {
    for (int step = 0; step < t.tile[0] % 2; ++step)
      t.barrier.wait();
    cells[t] = 1;
    t.barrier.wait();
    if (t.global[0] == 11)
      cells[11] = cells[4];
  });
  EXPECT_FAULTS(
      "race at +7, thread (11): it reads index (4) of 'cells', whose extent is (12); thread (4) writes "
      "it at +4, in another tile");
}

TEST(Race, ABarrierFencesTheWrongMemory) {
  Numbers<1> numbers(3);
  const array_view<int> cells = numbers.view;
  const Reports reports;
  parallel_for_each(extent<1>(2).tile<2>(), [=](tiled_index<2> t) restrict(amp) {
    cells[t] = cells[2];
    t.barrier.wait_with_tile_static_memory_fence();
    if (t.local[0] == 0)
      cells[2] = 0;
  });
  EXPECT_FAULTS(
      "race at +5, thread (0): it writes index (2) of 'cells', whose extent is (3); thread (1) reads it "
      "at +2, and no barrier between fences this memory");
}

TEST(Race, APlainStoreRacesWithAnAtomic) {
  Numbers<1> numbers(1);
  const array_view<int> count = numbers.view;
  const Reports reports;
  parallel_for_each(extent<1>(4), [=](index<1> i) restrict(amp) {
    if (i[0] == 0)
      count[0] = 0;
    atomic_fetch_inc(&count[0]);
  });
  EXPECT_FAULTS(
      "race at +4, thread (1): it atomically changes index (0) of 'count', whose extent is (1); thread "
      "(0) writes it at +3");
}

TEST(Race, AtomicsReadsAndLaterLaunchesAreSound) {
  Numbers<1> numbers(65);
  const array_view<int> cells = numbers.view;
  const Reports reports;
  for (int shift = 0; shift < 3; ++shift)
    parallel_for_each(extent<1>(64), [=](index<1> i) restrict(amp) {
      atomic_fetch_inc(&cells[64]);
      cells[(i[0] + shift) % 64] = cells[64];
    });
  EXPECT_FAULTS();
}

TEST(Race, FencesAndAnAtomicHandDataOver) {
  Numbers<1> numbers(3);
  const array_view<int> cells = numbers.view;
  const Reports reports;
  parallel_for_each(extent<1>(2).tile<2>(), [=](tiled_index<2> t) restrict(amp) {
    cells[t.local[0] + 1] = 10;
    global_memory_fence(t.barrier);
    if (atomic_fetch_inc(&cells[0]) == 1) {
      global_memory_fence(t.barrier);
      cells[t.local[0] + 1] += cells[2 - t.local[0]];
    }
  });
  EXPECT_FAULTS();
}

TEST(Race, BytesOfOneWordAreSeparate) {
  graphics::texture<int, 1> bytes(8, 8U);
  const graphics::texture_view<int, 1> view(bytes);
  const Reports reports;
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) { view.set(i, 1); });
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) { view.set(i / 2, 1); });
  EXPECT_FAULTS("race at +2, thread (1): it writes byte 0 of 'view'; thread (0) writes it at +2");
}

TEST(Barrier, SomeThreadsReturnEarly) {
  Numbers<1> numbers(8);
  const array_view<int> cells = numbers.view;
  const Reports reports;
  parallel_for_each(cells.extent.tile<4>(), [=](tiled_index<4> t) restrict(amp) {
    if (cells[t] >= 6)
      return;
    t.barrier.wait();
  });
  EXPECT_FAULTS(
      "divergent barrier at +4, thread (4): thread (6) of the same tile has ended without reaching it");
}

TEST(Barrier, BranchesWaitAtDifferentOnes) {
  Numbers<1> numbers(4);
  const array_view<int> cells = numbers.view;
  const Reports reports;
  parallel_for_each(cells.extent.tile<4>(), [=](tiled_index<4> t) restrict(amp) {
    if (cells[t] < 2)
      t.barrier.wait();
    else
      t.barrier.wait();
  });
  EXPECT_FAULTS("divergent barrier at +3, thread (0): thread (2) of the same tile waits at another, at +5");
}

} // namespace
