// Each point of a domain runs once and knows its place, at every rank, size and tile shape.
#include "kernel_checks.h"
#include "support/doubles.h"

#include <algorithm>
#include <numeric>

using namespace concurrency;

namespace {

template <int Rank>
int rowMajor(const index<Rank>& point, const extent<Rank>& size) restrict(cpu, amp) {
  int linear = 0;
  for (int d = 0; d < Rank; ++d)
    linear = linear * size[d] + point[d];
  return linear;
}

template <int Rank>
unsigned digest(const index<Rank>& point, unsigned h = 0) restrict(cpu, amp) {
  for (int d = 0; d < Rank; ++d)
    h = mix(h, point[d]);
  return h;
}

template <int Rank>
index<Rank> pointAt(int linear, const extent<Rank>& size) {
  index<Rank> point;
  for (int d = Rank - 1; d >= 0; --d) {
    point[d] = linear % size[d];
    linear /= size[d];
  }
  return point;
}

template <int Rank>
void expectEachPointOnce(const extent<Rank>& size) {
  SCOPED_TRACE(testing::Message() << size.size() << " points, the last dimension " << size[Rank - 1]);
  Words words(size.size()), visits(size.size() + 1);
  const array_view<unsigned, Rank> output(size, words);
  const array_view<unsigned> counts(visits);
  const int stray = size.size();
  parallel_for_each(
      size, [=](index<Rank> i) restrict(amp) {
        output[i] += digest(i);
        atomic_fetch_inc(&counts[size.contains(i) ? rowMajor(i, size) : stray]);
      });
  expectEach(contents(output), [&](int i) { return digest(pointAt(i, size)); });
  expectEach(contents(counts), [&](int i) { return i < stray; });
}

TEST(Domains, OfRankOne) {
  for (int size = 1; size <= 70; ++size)
    expectEachPointOnce(extent<1>(size));
  for (const int size : {127, 128, 255, 256, 257, 1023, 65537, 1000003})
    expectEachPointOnce(extent<1>(size));
}

TEST(Domains, OfRankTwo) {
  for (const int rows : {1, 2, 17, 300})
    for (const int columns : {1, 3, 8, 15, 16, 33, 257})
      expectEachPointOnce(extent<2>(rows, columns));
}

TEST(Domains, OfRankThree) {
  for (const extent<3> size : {extent<3>(1, 1, 1), extent<3>(5, 1, 1), extent<3>(1, 5, 1), extent<3>(3, 5, 7),
                               extent<3>(67, 2, 19), extent<3>(32, 32, 32)})
    expectEachPointOnce(size);
}

TEST(Domains, ExceedTheGridLimitsOfAGpu) {
  expectEachPointOnce(extent<2>(1100003, 1));
  expectEachPointOnce(extent<3>(300007, 1, 2));
  expectEachPointOnce(extent<3>(2, 300007, 1));
}

TEST(Domains, OfRankFour) {
  const int sizes[][4] = {{2, 3, 5, 17}, {7, 1, 1, 1}, {1, 9, 4, 3}};
  for (const auto& size : sizes)
    expectEachPointOnce(extent<4>(size));
}

TEST(Domains, OfRankFive) {
  const int sizes[][5] = {{3, 2, 5, 4, 9}, {11, 1, 13, 1, 1}};
  for (const auto& size : sizes)
    expectEachPointOnce(extent<5>(size));
}

TEST(Domains, OfRank128) {
  extent<128> size;
  for (int d = 0; d < 128; ++d)
    size[d] = d % 25 == 0 ? 2 + d % 3 : 1;
  size[127] = 5;
  expectEachPointOnce(size);
}

/// Checks all four indices of each thread, and that it shares tile memory with its own tile alone.
template <int... Sides>
void expectTiles(const extent<sizeof...(Sides)>& tiles) {
  constexpr int rank = sizeof...(Sides);
  constexpr int threads = (Sides * ...);
  const extent<rank> shape(Sides...);
  extent<rank> size;
  for (int d = 0; d < rank; ++d)
    size[d] = tiles[d] * shape[d];

  Words words(size.size());
  const array_view<unsigned, rank> output(size, words);
  parallel_for_each(
      tiled_extent<Sides...>(size), [=](tiled_index<Sides...> t) restrict(amp) {
        tile_static unsigned places[threads];
        const int thread = rowMajor(t.local, shape);
        places[thread] = digest(t.global);
        t.barrier.wait();
        output[t.global] +=
            digest(t.local, digest(t.tile, digest(t.tile_origin, places[threads - 1 - thread])));
      });

  expectEach(contents(output), [&](int i) {
    const index<rank> global = pointAt(i, size);
    index<rank> local, tile, origin, mirrored;
    for (int d = 0; d < rank; ++d) {
      local[d] = global[d] % shape[d];
      tile[d] = global[d] / shape[d];
      origin[d] = global[d] - local[d];
      mirrored[d] = origin[d] + shape[d] - 1 - local[d];
    }
    return digest(local, digest(tile, digest(origin, digest(mirrored))));
  });
}

TEST(Tiles, Of1) {
  expectTiles<1>(extent<1>(37));
}

TEST(Tiles, Of7) {
  expectTiles<7>(extent<1>(1));
  expectTiles<7>(extent<1>(29));
}

TEST(Tiles, Of3x5) {
  expectTiles<3, 5>(extent<2>(4, 7));
}

TEST(Tiles, Of64x1) {
  expectTiles<64, 1>(extent<2>(2, 5));
}

TEST(Tiles, Of1x64) {
  expectTiles<1, 64>(extent<2>(5, 2));
}

TEST(Tiles, Of8x2) {
  expectTiles<8, 2>(extent<2>(3, 3));
}

TEST(Tiles, Of5x24) {
  expectTiles<5, 24>(extent<2>(2, 3));
}

TEST(Tiles, Of16x16) {
  expectTiles<16, 16>(extent<2>(3, 5));
}

TEST(Tiles, Of1024x1) {
  expectTiles<1024, 1>(extent<2>(2, 3));
}

TEST(Tiles, Of4x4x4) {
  expectTiles<4, 4, 4>(extent<3>(2, 3, 5));
}

TEST(Tiles, Of2x3x5) {
  expectTiles<2, 3, 5>(extent<3>(5, 3, 2));
}

TEST(Tiles, Of64x2x8) {
  expectTiles<64, 2, 8>(extent<3>(2, 1, 3));
}

TEST(Tiles, Number65535AndMoreInEachDimension) {
  for (const int count : {65535, 65536, 140001}) {
    SCOPED_TRACE(count);
    expectTiles<7>(extent<1>(count));
    expectTiles<2, 1, 2>(extent<3>(count, 1, 1));
    expectTiles<2, 1, 2>(extent<3>(1, count, 1));
    expectTiles<2, 1, 2>(extent<3>(1, 1, count));
  }
}

TEST(Tiles, MayBeNamedAsTheLaunchsTemplateArguments) {
  const array_view<int> seen(3);
  parallel_for_each<8>(
      extent<1>(16), [=](tiled_index<8> t) restrict(amp) {
        if (t.global[0] == 15)
          seen[0] = t.local[0];
      });
  parallel_for_each<2, 4>(
      accelerator().default_view, extent<2>(4, 8), [=](tiled_index<2, 4> t) restrict(amp) {
        if (t.global == index<2>(3, 7))
          seen[1] = t.local[0] * 10 + t.local[1];
      });
  parallel_for_each<2, 3, 4>(
      extent<3>(2, 3, 8), [=](tiled_index<2, 3, 4> t) restrict(amp) {
        if (t.global == index<3>(1, 2, 7))
          seen[2] = t.local[0] * 100 + t.local[1] * 10 + t.local[2];
      });
  EXPECT_EQ(std::vector<int>({seen[0], seen[1], seen[2]}), std::vector<int>({7, 13, 123}));
}

TEST(Tiles, NeedNoBarrier) {
  const array_view<int, 2> output(12, 30);
  parallel_for_each(
      output.extent.tile<4, 10>(), [=](tiled_index<4, 10> t) restrict(amp) {
        output[t] = t.tile[0] * 100 + t.local[1];
      });
  expectEach(contents(output), [](int i) { return i / 120 * 100 + i % 10; });
}

TEST(Tiles, Have1024ThreadsWith32KilobytesAndManyLiveValues) {
  SKIP_WITHOUT_DOUBLES();
  const int live = 48;
  const array_view<unsigned> output(3 * 1024);
  parallel_for_each(
      output.extent.tile<1024>(), [=](tiled_index<1024> t) restrict(amp) {
        tile_static unsigned words[4][1024];
        tile_static double reals[2048];
        const int i = t.local[0];
        for (int k = 0; k < 4; ++k)
          words[k][i] = mix(t.global[0], k);
        reals[2 * i] = reals[2 * i + 1] = t.global[0];
        t.barrier.wait();
        unsigned kept[live];
        for (int k = 0; k < live; ++k)
          kept[k] = words[k % 4][(i + 21 * k) % 1024];
        t.barrier.wait();
        words[3][i] = 0;
        unsigned h = static_cast<unsigned>(reals[2047 - 2 * i]);
        for (int k = live - 1; k >= 0; --k)
          h = mix(h, kept[k]);
        output[t.global] = h + words[3][i];
      });
  expectEach(contents(output), [](int i) {
    const int origin = i / 1024 * 1024;
    unsigned h = origin + 1023 - i % 1024;
    for (int k = live - 1; k >= 0; --k)
      h = mix(h, mix(origin + (i + 21 * k) % 1024, k % 4));
    return h;
  });
}

TEST(TiledAlgorithms, ScanWithTwoBuffers) {
  Words words = randomWords(5 * 100), expected = words;
  for (auto first = expected.begin(); first != expected.end(); first += 100)
    std::partial_sum(first, first + 100, first);

  const array_view<unsigned> view(words);
  parallel_for_each(
      view.extent.tile<100>(), [=](tiled_index<100> t) restrict(amp) {
        tile_static unsigned front[100], back[100];
        unsigned *from = front, *to = back;
        const int i = t.local[0];
        from[i] = view[t.global];
        for (int step = 1; step < 100; step *= 2) {
          t.barrier.wait();
          to[i] = i >= step ? from[i] + from[i - step] : from[i];
          unsigned* const written = to;
          to = from;
          from = written;
        }
        view[t.global] = from[i];
      });
  expectEqual(contents(view), expected);
}

TEST(TiledAlgorithms, SortBitonically) {
  Words words = randomWords(3 * 128), expected = words;
  for (auto first = expected.begin(); first != expected.end(); first += 128)
    std::sort(first, first + 128);

  const array_view<unsigned> view(words);
  parallel_for_each(
      view.extent.tile<128>(), [=](tiled_index<128> t) restrict(amp) {
        tile_static unsigned keys[128];
        const int i = t.local[0];
        keys[i] = view[t.global];
        t.barrier.wait();
        for (int run = 2; run <= 128; run *= 2) {
          for (int step = run / 2; step > 0; step /= 2) {
            const int partner = i ^ step;
            if (partner > i && (keys[i] > keys[partner]) == ((i & run) == 0)) {
              const unsigned moved = keys[i];
              keys[i] = keys[partner];
              keys[partner] = moved;
            }
            t.barrier.wait();
          }
        }
        view[t.global] = keys[i];
      });
  expectEqual(contents(view), expected);
}

TEST(TiledAlgorithms, TransposeAPaddedDomain) {
  const Words words = randomWords(45 * 70);
  const array_view<const unsigned, 2> input(45, 70, words);
  const array_view<unsigned, 2> output(70, 45);
  parallel_for_each(
      input.extent.tile<32, 32>().pad(), [=](tiled_index<32, 32> t) restrict(amp) {
        tile_static unsigned block[32][33];
        if (input.extent.contains(t.global))
          block[t.local[1]][t.local[0]] = input[t.global];
        t.barrier.wait();
        const index<2> target = index<2>(t.tile_origin[1], t.tile_origin[0]) + t.local;
        if (output.extent.contains(target))
          output[target] = block[t.local[0]][t.local[1]];
      });
  expectEach(contents(output), [&](int i) { return words[i % 45 * 70 + i / 45]; });
}

} // namespace
