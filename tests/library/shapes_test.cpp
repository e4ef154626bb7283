// index, extent and the tile types, on the host and in kernels.
#include "library_test.h"

#include <climits>

namespace {

// Each returns the line of the first check that fails, or 0, so that one body serves both sides.
#define CHECK(...)                                                                                           \
  if (!(__VA_ARGS__))                                                                                        \
  return __LINE__

template <class Pair>
struct Arithmetic {
  int operator()(int seven) const restrict(cpu, amp) {
    const int components[] = {seven, -12};
    const Pair a(components);
    CHECK(a == Pair(7, -12) && a != Pair(7, 12) && a != Pair(6, -12) && Pair() == Pair(0, 0));
    CHECK(a + Pair(1, 2) == Pair(8, -10) && a - Pair(1, 2) == Pair(6, -14));
    CHECK(a + 2 == Pair(9, -10) && 2 + a == Pair(9, -10) && a - 2 == Pair(5, -14) && 2 - a == Pair(-5, 14));
    CHECK(a * 3 == Pair(21, -36) && 3 * a == Pair(21, -36) && a / 2 == Pair(3, -6) && 50 / a == Pair(7, -4));
    CHECK(a % 5 == Pair(2, -2) && 50 % a == Pair(1, 2));
    Pair b = a;
    CHECK((b += Pair(3, 2)) == Pair(10, -10) && (b -= Pair(1, 1)) == Pair(9, -11));
    CHECK((b += 3) == Pair(12, -8) && (b -= 2) == Pair(10, -10) && (b *= 3) == Pair(30, -30));
    CHECK((b /= 4) == Pair(7, -7) && (b %= 4) == Pair(3, -3));
    CHECK(b++ == Pair(3, -3) && ++b == Pair(5, -1) && b-- == Pair(5, -1) && --b == Pair(3, -3));
    b[1] = 40;
    CHECK(b[0] == 3 && b[1] == 40);
    return 0;
  }
};

struct ExtentMembers {
  int operator()(int seven) const restrict(cpu, amp) {
    extent<3> e(2, 3, seven);
    CHECK(e.size() == 42);
    CHECK(e.contains(index<3>()) && e.contains(index<3>(1, 2, 6)));
    CHECK(!e.contains(index<3>(2, 0, 0)) && !e.contains(index<3>(0, 0, 7)) &&
          !e.contains(index<3>(0, -1, 0)));
    CHECK(!extent<1>(-seven).contains(index<1>(1)) && !extent<1>(-seven).contains(index<1>(-8)));
    CHECK(e + index<3>(1, 2, 3) == extent<3>(3, 5, 10) && e - index<3>(1, 2, 3) == extent<3>(1, 1, 4));
    CHECK((e += index<3>(1, 1, 1)) == extent<3>(3, 4, 8) && (e -= index<3>(0, 0, 2)) == extent<3>(3, 4, 6));
    return 0;
  }
};

struct Tiles {
  int operator()(int seven) const restrict(cpu, amp) {
    const tiled_extent<2, 4, 8> tiled = extent<3>(seven, 8, 9).tile<2, 4, 8>();
    CHECK(tiled == extent<3>(7, 8, 9) && tiled != tiled.pad());
    CHECK(tiled.pad() == extent<3>(8, 8, 16) && tiled.truncate() == extent<3>(6, 8, 8));
    CHECK(tiled.tile_extent == extent<3>(2, 4, 8) && tiled.get_tile_extent().size() == 64);
    tiled_extent<3> line;
    line = extent<1>(seven);
    CHECK(line.pad()[0] == 9 && line.truncate()[0] == 6 && line.tile_extent[0] == 3);
    return 0;
  }
};

template <class Checks>
class OnBothSides : public testing::Test {};
using AllChecks = testing::Types<Arithmetic<index<2>>, Arithmetic<extent<2>>, ExtentMembers, Tiles>;
TYPED_TEST_SUITE(OnBothSides, AllChecks);

TYPED_TEST(OnBothSides, NoLineFails) {
  EXPECT_EQ(TypeParam()(7), 0);
  int value = 7;
  const array_view<int> cell(1, &value);
  parallel_for_each(cell.extent, [=](index<1> i) restrict(amp) { cell[i] = TypeParam()(cell[i]); });
  EXPECT_EQ(cell[0], 0);
}

TEST(Shapes, ConstantsHaveDefinitions) {
  EXPECT_EQ(index<128>::rank, 128);
  EXPECT_EQ((tiled_extent<4, 8>::rank), 2);
  EXPECT_EQ((tiled_extent<4, 8>::tile_dim1), 8);
  EXPECT_EQ((tiled_index<2, 4, 8>::rank), 3);
  EXPECT_EQ((tiled_index<2, 4, 8>::tile_dim0), 2);
  EXPECT_EQ((tiled_index<2, 4, 8>::tile_dim2), 8);
  EXPECT_EQ((array<int, 4>::rank), 4);
  EXPECT_EQ(array_view<const int>::rank, 1);
}

TEST(Shapes, AreNothingButTheirComponents) {
  static_assert(sizeof(index<3>) == 12 && sizeof(tiled_extent<4, 4>) == 8);
  static_assert(std::is_trivially_copyable_v<extent<2>> && !std::is_convertible_v<int, index<1>>);
  static_assert(!std::is_default_constructible_v<tile_barrier>);
  static_assert(!std::is_default_constructible_v<tiled_index<4>>);
  EXPECT_EQ(index<1>(0u)[0], 0);
  EXPECT_EQ(extent<2>(65537, 65535).size(), UINT_MAX);
}

TEST(Shapes, PadThatOverflowsIsNotPositive) {
  EXPECT_LE(extent<1>(INT_MAX).tile<16>().pad()[0], 0);
  EXPECT_EQ(extent<1>(INT_MAX - 1).tile<INT_MAX - 1>().pad()[0], INT_MAX - 1);
}

TEST(Launch, NumbersThePointsOfAHighRankInRowMajorOrder) {
  const int sizes[] = {2, 3, 4, 5, 6};
  const array_view<int, 5> view{extent<5>(sizes)};
  parallel_for_each(
      view.extent, [=](index<5> i) restrict(amp) {
        view[i] = (((i[0] * 3 + i[1]) * 4 + i[2]) * 5 + i[3]) * 6 + i[4];
      });
  EXPECT_EQ(contentsOf(view), countFrom(0, 720));
}

template <int... Tile>
void expectTiledIndices(const extent<sizeof...(Tile)>& domain) {
  constexpr int kRank = sizeof...(Tile);
  struct Seen {
    index<kRank> global, local, tile, origin, converted;
  };
  std::vector<Seen> seen(domain.size());
  const array_view<Seen, kRank> view(domain, seen);
  parallel_for_each(
      domain.template tile<Tile...>(), [=](tiled_index<Tile...> t) restrict(amp) {
        view[t] = Seen{t.global, t.local, t.tile, t.tile_origin, t};
      });
  view.synchronize();

  const int tile[] = {Tile...};
  for (int linear = 0; linear < static_cast<int>(seen.size()); ++linear) {
    const Seen& got = seen[linear];
    for (int d = kRank - 1, rest = linear; d >= 0; rest /= domain[d--]) {
      const int global = rest % domain[d];
      ASSERT_EQ((Ints{got.global[d], got.local[d], got.tile[d], got.origin[d], got.converted[d]}),
                (Ints{global, global % tile[d], global / tile[d], global - global % tile[d], global}))
          << "point " << linear << ", dimension " << d;
    }
  }
}

TEST(Launch, FillsInTiledIndicesAtEachRank) {
  expectTiledIndices<5>(extent<1>(20));
  expectTiledIndices<2, 3>(extent<2>(6, 12));
  expectTiledIndices<2, 3, 4>(extent<3>(4, 9, 16));
}

} // namespace
