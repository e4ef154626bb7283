// Views and arrays as a kernel sees them: strided, aliased, nested, chosen at run time, or made on the spot.
#include "kernel_checks.h"

#include <numeric>

using namespace concurrency;

namespace {

Words counting(int count, unsigned first = 0) {
  Words words(count);
  std::iota(words.begin(), words.end(), first);
  return words;
}

TEST(Indices, FollowEveryStride) {
  const Words words = randomWords(8 * kThreads);
  const array_view<const unsigned> view(words);
  const auto read = [](const auto& data, int i, int n) restrict(cpu, amp) {
    unsigned h = mix(data[i + n], data[2 * i + 1]);
    h = mix(mix(h, data[kThreads - i]), data[3 * i - i * 2]);
    h = mix(mix(h, data[i * n]), data[i / 2]);
    h = mix(mix(h, data[i ^ 1]), data[(i << 2) | 3]);
    h = mix(mix(h, data[(i + n) & 31]), data[(i + 5) % 37]);
    return mix(mix(h, data[i < 9 ? 0 : i - 9]), data[i > 150 ? 150 : i]);
  };
  for (const int n : {0, 1, 7})
    expectEach(compute(
                   kThreads, [=](int i) restrict(amp) { return read(view, i, n); }),
               [&](int i) { return read(view, i, n); });
}

TEST(Indices, ScatterAndLeaveTheGaps) {
  Words first(3 * kThreads, 1), second(kThreads, 1), third(kThreads, 1);
  const array_view<unsigned> strided(first), reversed(second), permuted(third);
  parallel_for_each(
      extent<1>(kThreads), [=](index<1> i) restrict(amp) {
        strided[3 * i[0] + 1] = i[0];
        if (i[0] % 3 != 0)
          reversed[kThreads - 1 - i[0]] = i[0];
        permuted[i[0] * 2 % kThreads] = i[0];
      });
  expectEach(contents(strided), [](int i) { return i % 3 == 1 ? i / 3 : 1; });
  expectEach(contents(reversed), [](int i) { return (kThreads - 1 - i) % 3 ? kThreads - 1 - i : 1; });
  expectEach(contents(permuted), [](int i) { return (i % 2 ? i + kThreads : i) / 2; });
}

TEST(Indices, ClampAtTheBordersOfAStencil) {
  for (const extent<2> size : {extent<2>(1, 1), extent<2>(3, 16), extent<2>(5, 67)}) {
    const Words words = randomWords(size.size());
    const array_view<const unsigned, 2> input(size, words);
    const array_view<unsigned, 2> output(size);
    parallel_for_each(
        size, [=](index<2> i) restrict(amp) {
          unsigned h = 0;
          for (int y = i[0] - 1; y <= i[0] + 1; ++y)
            for (int x = i[1] - 2; x <= i[1] + 2; ++x)
              h = mix(h, input(y < 0         ? 0
                               : y < size[0] ? y
                                             : size[0] - 1,
                               x < 0         ? 0
                               : x < size[1] ? x
                                             : size[1] - 1));
          output[i] = h;
        });
    expectEach(contents(output), [&](int i) {
      unsigned h = 0;
      for (int k = 0; k < 15; ++k)
        h = mix(h, words[std::clamp(i / size[1] + k / 5 - 1, 0, size[0] - 1) * size[1] +
                         std::clamp(i % size[1] + k % 5 - 2, 0, size[1] - 1)]);
      return h;
    });
  }
}

TEST(Sections, KeepTheirParentsStrides) {
  Words words = counting(5 * 7 * 41);
  const array_view<unsigned, 3> whole(5, 7, 41, words);
  const auto part = whole.section(1, 1, 2, 4, 5, 38).section(index<3>(1, 1, 1), extent<3>(2, 3, 35));
  parallel_for_each(
      part.extent, [=](index<3> i) restrict(amp) { part[i] += 10000 * (1 + i[0] + i[1] + i[2]); });
  expectEach(contents(whole), [](int i) {
    const int z = i / (7 * 41) - 2, y = i / 41 % 7 - 2, x = i % 41 - 3;
    const bool inside = z >= 0 && z < 2 && y >= 0 && y < 3 && x >= 0 && x < 35;
    return inside ? i + 10000 * (1 + z + y + x) : i;
  });
}

TEST(Sections, TransposeAConstView) {
  const Words words = counting(40 * 30);
  const auto input = array_view<const unsigned, 2>(40, 30, words).section(2, 3, 35, 19);
  const array_view<unsigned, 2> output(19, 35);
  parallel_for_each(output.extent, [=](index<2> i) restrict(amp) { output[i] = input(i[1], i[0]); });
  expectEach(contents(output), [](int i) { return (2 + i % 35) * 30 + 3 + i / 35; });
}

TEST(Aliases, SeeEachOthersWrites) {
  Words first(kThreads + 3), second(kThreads);
  const array_view<unsigned> whole(first), separate(second);
  const array_view<unsigned> a = whole.section(3, kThreads);
  for (const bool aliased : {true, false}) {
    const array_view<unsigned> b = aliased ? whole.section(3, kThreads) : separate;
    const array_view<const unsigned> reader = whole;
    const auto actual = compute(
        kThreads, [=](int i) restrict(amp) {
          a[i] = 1;
          const unsigned before = reader[i + 3];
          b[i] = 2;
          const unsigned between = a[i];
          a[i] += 5;
          return before * 1000 + between * 100 + b[i] * 10 + reader[i + 3];
        });
    expectEqual(actual, Words(kThreads, aliased ? 1277 : 1126));
  }
}

TEST(Aliases, AreReadAgainInEachRoundOfALoop) {
  Words words(kThreads, 1);
  const array_view<unsigned> writer(words);
  const array_view<const unsigned> reader = writer;
  parallel_for_each(
      writer.extent, [=](index<1> i) restrict(amp) {
        for (int k = 0; k < i[0] % 20; ++k)
          writer[i] = reader[i] * 2;
      });
  expectEach(contents(writer), [](int i) { return 1 << i % 20; });
}

TEST(Aliases, DifferInTypeAndRank) {
  array<unsigned> words(6 * 35);
  const array_view<float> floats = words.reinterpret_as<float>();
  const array_view<unsigned, 2> grid = words.view_as(extent<2>(6, 35));
  parallel_for_each(
      words.extent, [ =, &words ](index<1> i) restrict(amp) {
        floats[i] = 1.0f;
        grid(i[0] / 35, i[0] % 35) += 0x00800000;
        floats[i] *= 4;
        words[i] += i[0];
      });
  expectEach(contents(words), [](int i) { return 0x41000000 + i; });
}

TEST(Aliases, InterleaveAsColumnsOfOneMatrix) {
  Words words = counting(kThreads * 3);
  const array_view<unsigned, 2> matrix(kThreads, 3, words);
  const auto left = matrix.section(0, 0, kThreads, 1), right = matrix.section(0, 2, kThreads, 1);
  parallel_for_each(
      left.extent, [=](index<2> i) restrict(amp) {
        const unsigned old = left[i];
        left[i] = right[i];
        right[i] = old;
      });
  expectEach(contents(matrix), [](int i) { return i / 3 * 3 + 2 - i % 3; });
}

struct Layer {
  unsigned bias;
  array_view<const unsigned> weights;
};

struct Network {
  double unused;
  Layer layers[2];
  const array<unsigned>& offsets;
};

TEST(NestedViews, LieInArraysOfStructsBesideAnArrayReference) {
  const Words first = counting(5, 100), second = counting(9, 200), third = counting(kThreads, 5000);
  const array<unsigned> offsets(kThreads, third.begin());
  const Network network = {
      0, {{1, array_view<const unsigned>(first)}, {2, array_view<const unsigned>(second)}}, offsets};
  const auto actual = compute(
      kThreads, [=](int i) restrict(amp) {
        const Layer& layer = network.layers[i / 3 % 2];
        return layer.weights[i % layer.weights.extent[0]] * layer.bias + network.offsets[i];
      });
  expectEach(actual, [&](int i) { return (i / 3 % 2 ? second[i % 9] * 2 : first[i % 5]) + third[i]; });
}

TEST(NestedViews, AreWrittenThroughAVaryingIndex) {
  Words first(kThreads), second(2 * kThreads);
  const array_view<unsigned> a(first), b(second);
  const array_view<unsigned> views[3] = {a, b.section(kThreads, kThreads), b.section(0, kThreads)};
  parallel_for_each(a.extent, [=](index<1> i) restrict(amp) { views[i[0] % 3][i] = i[0] + 1; });
  expectEach(contents(a), [](int i) { return i % 3 == 0 ? i + 1 : 0; });
  expectEach(contents(b), [](int i) { return i % kThreads % 3 == 2 - i / kThreads ? i % kThreads + 1 : 0; });
}

TEST(NestedViews, AreReadInAUniformLoop) {
  const Words words = randomWords(4 * kThreads), other = randomWords(kThreads, 2);
  const array_view<const unsigned, 2> rows(4, kThreads, words);
  const array_view<const unsigned> views[4] = {rows[3], array_view<const unsigned>(other), rows[0], rows[1]};
  for (const int count : {1, 4}) {
    const auto actual = compute(
        kThreads, [=](int i) restrict(amp) {
          unsigned h = 0;
          for (int k = 0; k < count; ++k)
            h = mix(h, views[k][i]);
          return h;
        });
    expectEach(actual, [&](int i) {
      const unsigned h = mix(0, words[3 * kThreads + i]);
      return count == 1 ? h : mix(mix(mix(h, other[i]), words[i]), words[kThreads + i]);
    });
  }
}

TEST(NestedViews, DifferInPitchWhenChosenAtRunTime) {
  const Words first = counting(4 * 5), second = counting(6 * 9, 100);
  const array_view<const unsigned, 2> a(4, 5, first);
  const auto b = array_view<const unsigned, 2>(6, 9, second).section(1, 2, 4, 5);
  const auto actual = compute(kThreads, [=](int i) restrict(amp) { return (i % 3 ? a : b)(i % 4, i % 5); });
  expectEach(actual, [](int i) { return i % 3 ? i % 4 * 5 + i % 5 : 100 + (1 + i % 4) * 9 + 2 + i % 5; });
}

TEST(Arrays, AreChosenByReference) {
  const Words start = counting(7 * 29);
  array<unsigned, 2> a(7, 29, start.begin()), b(7, 29, start.begin());
  array<unsigned, 2>& again = a;
  parallel_for_each(
      a.extent, [&](index<2> i) restrict(amp) {
        array<unsigned, 2>& chosen = i[1] % 2 ? a : b;
        chosen[i] += chosen.extent[1];
        again[i[0]][i[1]] *= 2;
      });
  expectEach(contents(a), [](int i) { return 2 * (i + i % 29 % 2 * 29); });
  expectEach(contents(b), [](int i) { return i % 29 % 2 ? i : i + 29; });
}

TEST(ViewsInKernels, AreSectionsAndProjections) {
  const Words words = counting(6 * 7 * 8);
  const array_view<const unsigned, 3> whole(6, 7, 8, words);
  const auto actual = compute(
      kThreads, [=](int i) restrict(amp) {
        const auto block = whole.section(index<3>(i % 3, i % 4, i % 5));
        const auto row = block[2][1].section(1, 2);
        return row[i % 2] + 1000u * block.extent.size();
      });
  expectEach(actual, [](int i) {
    return ((i % 3 + 2) * 7 + i % 4 + 1) * 8 + i % 5 + 1 + i % 2 +
           1000 * (6 - i % 3) * (7 - i % 4) * (8 - i % 5);
  });
}

TEST(ViewsInKernels, ReshapeAndReinterpretAnArray) {
  array<unsigned, 2> words(kThreads, 6);
  parallel_for_each(
      extent<1>(kThreads), [&](index<1> i) restrict(amp) {
        const array_view<unsigned, 2> whole(words);
        const auto block = whole[i[0]].view_as(extent<2>(2, 3));
        for (int k = 0; k < 6; ++k)
          block(k % 2, k / 2) = k;
        words.reinterpret_as<float>()[6 * i[0]] = 2.0f;
      });
  expectEach(contents(words), [](int i) { return i % 6 ? i % 3 * 2 + i % 6 / 3 : 0x40000000; });
}

TEST(ViewsInKernels, AreReassignedInALoop) {
  Words first(kThreads, 1), second(kThreads, 0);
  const array_view<unsigned> a(first), b(second);
  parallel_for_each(
      a.extent, [=](index<1> i) restrict(amp) {
        array_view<unsigned> from = a, to = b;
        for (int k = 0; k < i[0] % 7; ++k) {
          to[i] = from[i] + 1;
          const array_view<unsigned> old = from;
          from = to;
          to = old;
        }
      });
  expectEach(contents(a), [](int i) { return i % 7 / 2 * 2 + 1; });
  expectEach(contents(b), [](int i) { return (i % 7 + 1) / 2 * 2; });
}

unsigned trace(const array_view<const unsigned, 2>& matrix) restrict(amp) {
  unsigned sum = 0;
  for (int k = 0; k < matrix.extent[0]; ++k)
    sum += matrix(k, k);
  return sum;
}

TEST(ViewsInKernels, CoverPrivateTileAndBufferMemory) {
  const Words words = counting(9, 100);
  const array_view<const unsigned> buffer(words);
  const array_view<unsigned> output(4 * 9);
  parallel_for_each(
      output.extent.tile<9>(), [=](tiled_index<9> t) restrict(amp) {
        tile_static unsigned shared[9];
        unsigned own[4] = {1, 2, 3, static_cast<unsigned>(t.global[0])};
        const array_view<unsigned> sharedView(9, shared);
        sharedView[t.local] = t.global[0];
        t.barrier.wait();
        const array_view<const unsigned, 2> views[3] = {array_view<const unsigned, 2>(2, 2, own),
                                                        sharedView.view_as(extent<2>(3, 3)),
                                                        array_view<const unsigned, 2>(3, 3, buffer.data())};
        output[t.global] = trace(views[t.local[0] % 3]);
      });
  expectEach(contents(output), [](int i) { return i % 3 == 0 ? 1 + i : i % 3 == 1 ? i / 9 * 27 + 12 : 312; });
}

} // namespace
