// Indices and pointers that leave their view or array.
#include "checked/reports.h"

#include <amp_graphics.h>

namespace {

struct Particle {
  float position[3];
  int kind;
};

int elementOf(const int* values, int place) restrict(amp) {
  return values[place];
}

TEST(Range, EachDimensionOfAViewCounts) {
  Numbers<2> in(4, 8), out(4, 8);
  const array_view<const int, 2> input = in.view;
  const array_view<int, 2> output = out.view;
  const Reports reports;
  parallel_for_each(extent<2>(3, 8), [=](index<2> i) restrict(amp) {
    output[i] = input(i[0], i[1] + 1); // It stays inside the memory.
    output[i] += input(i[0] - 1, i[1]);
  });
  EXPECT_FAULTS("out-of-range read at +3, thread (0, 0): index (-1, 0) of 'input', whose extent is (4, 8)",
                "out-of-range read at +2, thread (0, 7): index (0, 8) of 'input', whose extent is (4, 8)");
  EXPECT_EQ(output(0, 7), 8);
}

TEST(Range, ASectionHasItsOwnExtent) {
  Numbers<1> all(16);
  const array_view<int> part = all.view.section(4, 4);
  const Reports reports;
  parallel_for_each(extent<1>(5), [=](index<1> i) restrict(amp) { part[i] = 0; });
  EXPECT_FAULTS("out-of-range write at +1, thread (4): index (4) of 'part', whose extent is (4)");
}

TEST(Range, ArraysProjectionsAndAtomics) {
  Numbers<2> numbers(2, 3);
  array<int, 2> grid(numbers.view);
  const Reports reports;
  parallel_for_each(extent<1>(1), [&](index<1> i) restrict(amp) {
    grid[i[0] + 2][0] = 1;
    grid[1][i[0] + 3] = 1;
    atomic_fetch_add(&grid(i[0], 3), 1);
  });
  EXPECT_FAULTS("out-of-range projection at +2, thread (0): index (2) of 'grid', whose extent is (2)",
                "out-of-range write at +3, thread (0): index (3) of 'grid', whose extent is (3)",
                "out-of-range atomic at +4, thread (0): index (0, 3) of 'grid', whose extent is (2, 3)");
}

TEST(Range, ThreadsOfHigherRanksAreNamedInFull) {
  std::vector<int> values(16);
  const int sizes[] = {2, 2, 2, 2};
  const array_view<int, 4> cube(extent<4>(sizes), values);
  const Reports reports;
  parallel_for_each(cube.extent, [=](index<4> i) restrict(amp) {
    index<4> place = i;
    place[2] += i[0] * i[1] * i[2];
    cube[place] = 1;
  });
  EXPECT_FAULTS(
      "out-of-range write at +4, thread (1, 1, 1, 0): index (1, 1, 2, 0) of 'cube', whose extent is "
      "(2, 2, 2, 2)");
}

TEST(Range, TileAndPrivateArrays) {
  Numbers<2> numbers(4, 4);
  const array_view<int, 2> out = numbers.view;
  const Reports reports;
  parallel_for_each(out.extent.tile<4, 4>(), [=](tiled_index<4, 4> t) restrict(amp) {
    tile_static int block[4][4];
    int own[3] = {1, 2, 3};
    block[t.local[0]][t.local[1]] = own[t.local[0]];
    t.barrier.wait();
    out[t] = block[0][t.local[1] + 1];
  });
  EXPECT_FAULTS("out-of-range read at +4, thread (3, 0): index (3) of 'own', whose extent is (3)",
                "out-of-range read at +6, thread (0, 3): index (0, 4) of 'block', whose extent is (4, 4)");
}

TEST(Range, ArraysInsideStructs) {
  std::vector<Particle> values(2);
  const array_view<Particle> particles(2, values);
  const Particle model{};
  const Reports reports;
  parallel_for_each(extent<1>(1), [=](index<1> i) restrict(amp) {
    particles[i].position[i[0] + 3] = 1;
    particles[i].position[0] = model.position[i[0] + 3];
  });
  EXPECT_FAULTS("out-of-range write at +2, thread (0): index (3) of an array in 'particles', whose extent is "
                "(3)",
                "out-of-range read at +3, thread (0): index (3) of an array in the kernel's captures, whose "
                "extent is "
                "(3)");
}

TEST(Range, AWholeStructIsCopiedFromOutside) {
  std::vector<Particle> values(2, {{1, 2, 3}, 4});
  const array_view<Particle> particles(2, values);
  const Reports reports;
  parallel_for_each(extent<1>(1), [=](index<1> i) restrict(amp) { particles[i] = particles[i + 2]; });
  EXPECT_FAULTS("out-of-range read at +1, thread (0): index (2) of 'particles', whose extent is (2)");
  EXPECT_EQ(particles[0].kind, 0);
}

TEST(Range, APointerKeepsItsOrigin) {
  Numbers<1> numbers(4);
  const array_view<int> out = numbers.view;
  const Reports reports;
  parallel_for_each(extent<1>(1), [=](index<1> i) restrict(amp) {
    int first[2] = {1, 2}, second[2] = {3, 4};
    const int* chosen = i[0] == 0 ? first : second;
    out[0] = chosen[2];
    int* before = out.data() - 100;
    out[1] = before[102];
    before[99] = 7;
  });
  EXPECT_FAULTS("out-of-range read at +4, thread (0): index (2) of 'first', whose extent is (2)",
                "out-of-range write at +7, thread (0): index (-1) of 'out', whose extent is (4)");
  EXPECT_EQ(out[1], 2);
}

TEST(Range, AFaultInAFunctionHasThatFunctionsLine) {
  Numbers<1> numbers(4);
  const array_view<int> out = numbers.view;
  const Reports reports(__FILE__, 0);
  parallel_for_each(extent<1>(1), [=](index<1> i) restrict(amp) { out[i] = elementOf(&out[0], 4); });
  EXPECT_FAULTS("out-of-range read at +14, thread (0): index (4) of 'out', whose extent is (4)");
}

TEST(Range, ANullPointerIsNoCrash) {
  Numbers<1> numbers(2);
  const array_view<int> out = numbers.view;
  const Reports reports;
  parallel_for_each(out.extent, [=](index<1> i) restrict(amp) {
    int* target = i[0] == 0 ? &out[0] : nullptr;
    *target = 1;
  });
  EXPECT_FAULTS("out-of-range write at +3, thread (1): a null or stray pointer");
}

TEST(Range, AnAddressAloneIsNoFault) {
  Numbers<1> numbers(4), result(1);
  const array_view<int> in = numbers.view, out = result.view;
  const Reports reports;
  parallel_for_each(out.extent, [=](index<1> i) restrict(amp) {
    for (const int* item = &in[0]; item != &in[4]; ++item)
      out[i] += *item;
    out[i] += i[0] > 0 ? in[i - 1] : in[i];
  });
  EXPECT_FAULTS();
  EXPECT_EQ(out[0], 6);
}

} // namespace
