// Kernels that have a fast variant, where its assumptions hold everywhere, in part, and nowhere.
#include "kernel_checks.h"

using namespace concurrency;

namespace {

using Grid = array_view<unsigned, 2>;
using InputGrid = array_view<const unsigned, 2>;
using Line = array_view<unsigned>;
using InputLine = array_view<const unsigned>;

const extent<2> kShapes[] = {extent<2>(1, 1),    extent<2>(2, 300), extent<2>(67, 3),
                             extent<2>(37, 131), extent<2>(64, 64), extent<2>(523, 1031)};

unsigned orZero(const Words& words, int index) {
  return index >= 0 && index < static_cast<int>(words.size()) ? words[index] : 0;
}

int clamped(int value, int size) restrict(cpu, amp) {
  return value < 0 ? 0 : value >= size ? size - 1 : value;
}

Words hostWords;

/// Reads anywhere: in a kernel through the view, and on the host from `hostWords`.
struct Reader {
  InputGrid view;
  int width;

  unsigned operator()(int y, int x) const restrict(amp) { return view(y, x); }
  unsigned operator()(int y, int x) const restrict(cpu) { return orZero(hostWords, y * width + x); }
};

template <class Function>
void expectSameOnEachShape(const Function& function) {
  for (const extent<2> shape : kShapes) {
    SCOPED_TRACE(testing::Message() << shape[0] << " by " << shape[1]);
    hostWords = randomWords(shape.size());
    const Reader read{InputGrid(shape, hostWords), shape[1]};
    const Grid output(shape);
    parallel_for_each(
        shape, [=](index<2> i) restrict(amp) { output[i] = function(read, i[0], i[1], shape); });
    expectEach(contents(output), [&](int i) { return function(read, i / shape[1], i % shape[1], shape); });
  }
}

TEST(Interior, ClampedNeighbours) {
  expectSameOnEachShape([](const Reader& read, int y, int x, extent<2> shape) restrict(cpu, amp) {
    unsigned h = 0;
    for (int dy = -1; dy <= 1; ++dy)
      for (int dx = -2; dx <= 1; ++dx)
        h = mix(h, read(clamped(y + dy, shape[0]), clamped(x + dx, shape[1])));
    return h;
  });
}

TEST(Interior, TestedNeighboursWithARadiusChosenAtLaunch) {
  expectSameOnEachShape([](const Reader& read, int y, int x, extent<2> shape) restrict(cpu, amp) {
    const int radius = shape[0] % 4;
    unsigned h = 0;
    for (int k = -radius; k <= radius; ++k)
      if (y + k >= 0 && y + k < shape[0] && x - k >= 0 && x - k < shape[1])
        h = mix(h, read(y + k, x - k));
    return h;
  });
}

TEST(Interior, UntestedNeighboursReadZeroOutside) {
  const DeliberateFaults deliberate("range");
  expectSameOnEachShape([](const Reader& read, int y, int x, extent<2>) restrict(cpu, amp) {
    return mix(mix(read(y - 2, x - 1), read(y + 1, x + 3)), read(x, y));
  });
}

TEST(Interior, NeighboursThatWrapAround) {
  const DeliberateFaults deliberate("range");
  expectSameOnEachShape([](const Reader& read, int y, int x, extent<2> shape) restrict(cpu, amp) {
    const int above = (y - 1 + shape[0]) % shape[0], left = ((x - 2) % shape[1] + shape[1]) % shape[1];
    return mix(read(above, (x + 1) % shape[1]), read((y + 3) % 100, left));
  });
}

TEST(Interior, ATestThatIsNoEdge) {
  expectSameOnEachShape([](const Reader& read, int y, int x, extent<2> shape) restrict(cpu, amp) {
    return x < shape[1] / 2 || y == 20 ? read(y, x) : x + 0x7fffffe0u > 0x7fffffffu ? 1u : 2u;
  });
}

TEST(Interior, AProductWhoseFactorsAreTooShort) {
  const DeliberateFaults deliberate("range");
  const int height = 150, depth = 45, width = 270;
  for (const int missing : {0, 1, 50, 4000}) {
    const Words a = randomWords(height * depth - missing, 1), b = randomWords(depth * width - missing, 2);
    const InputLine left(a.size(), a), right(b.size(), b);
    const Grid product(height, width);
    parallel_for_each(
        product.extent, [ =, n = depth, pitch = width ](index<2> i) restrict(amp) {
          unsigned sum = 0;
          for (int k = 0; k < n; ++k)
            sum += left[i[0] * n + k] * right[k * pitch + i[1]];
          product[i] = sum;
        });
    expectEach(contents(product), [&](int i) {
      unsigned sum = 0;
      for (int k = 0; k < depth; ++k)
        sum += orZero(a, i / width * depth + k) * orZero(b, k * width + i % width);
      return sum;
    });
  }
}

TEST(Interior, ViewsThatShareTheirElementsInOneLaunchOnly) {
  const int count = 300'001;
  const Words words = randomWords(count);
  for (const bool isAliased : {false, true, false}) {
    Words own = words;
    const Line output(count, own);
    const InputLine input = isAliased ? InputLine(output) : InputLine(count, words);
    parallel_for_each(
        output.extent, [=](index<1> i) restrict(amp) {
          output[i] = input[i] + 1;
          output[i] = mix(output[i], input[i]);
        });
    expectEach(contents(output), [&](int i) { return mix(words[i] + 1, words[i] + isAliased); });
  }
}

TEST(Interior, SectionsAtAnyAlignmentLeaveTheirNeighboursAlone) {
  const int total = 300'020, count = 300'003;
  const Words words = randomWords(total);
  for (const int first : {0, 1, 2, 4, 7}) {
    Words own(total, 5);
    const Line whole(total, own), part = whole.section(first, count);
    const InputLine input = InputLine(total, words).section(8 - first, count);
    parallel_for_each(part.extent, [=](index<1> i) restrict(amp) { part[i] += input[i]; });
    expectEach(contents(whole),
               [&](int i) { return 5 + (i >= first && i < first + count ? words[i + 8 - 2 * first] : 0); });
  }
}

TEST(Interior, WritesBeyondTheOutputAreDropped) {
  const DeliberateFaults deliberate("range");
  const int count = 299'990;
  Words own(count + 64, 5);
  {
    const Line output(count, own.data() + 32);
    parallel_for_each(extent<1>(count + 40), [=](index<1> i) restrict(amp) { output[i - 9] = i[0]; });
  }
  expectEach(own, [&](int i) { return i >= 32 && i < count + 32 ? i - 32 + 9u : 5u; });
}

struct Triple {
  unsigned a, b, c;
};

TEST(Interior, MembersOfStructs) {
  const DeliberateFaults deliberate("range");
  const int count = 140'001;
  const Words words = randomWords(3 * count);
  const auto triples = InputLine(3 * count, words).reinterpret_as<Triple>();
  expectEach(compute(
                 count + 3, [=](int i) restrict(amp) { return mix(triples[i].c, triples[i - 1].a); }),
             [&](int i) { return mix(orZero(words, 3 * i + 2), orZero(words, 3 * i - 3)); });
}

struct Octet {
  unsigned words[8];
};

TEST(Interior, StructsOfWholeQuadsAtAnyAlignment) {
  const int count = 3000;
  const Words words = randomWords(8 * count + 4);
  for (const int skipped : {0, 1, 4}) {
    const auto octets = InputLine(words.size(), words).section(skipped, 8 * count).reinterpret_as<Octet>();
    const Line output(count);
    parallel_for_each(
        output.extent, [=](index<1> i) restrict(amp) {
          const Octet own = octets[i];
          output[i] = mix(mix(own.words[1], own.words[2]), mix(own.words[4], own.words[7]));
        });
    expectEach(contents(output), [&](int i) {
      const unsigned* own = &words[skipped + 8 * i];
      return mix(mix(own[1], own[2]), mix(own[4], own[7]));
    });
  }
}

TEST(Interior, WholeStructsAreStoredInTheKernelsOrder) {
  const int count = 140'001;
  const Words words = randomWords(3 * count);
  Words own = words;
  const Line flat(3 * count, own);
  const auto triples = flat.reinterpret_as<Triple>();
  parallel_for_each(
      triples.extent, [=](index<1> i) restrict(amp) {
        const Triple old = triples[i];
        triples[i].c = old.a;
        triples[i].a = old.b;
        triples[i].b = triples[i].c + old.c;
        triples[i] = {triples[i].b, triples[i].c, triples[i].a};
      });
  expectEach(contents(flat), [&](int i) {
    const unsigned* old = &words[i - i % 3];
    return i % 3 == 0 ? old[0] + old[2] : old[i % 3 - 1];
  });
}

TEST(Interior, CountersOfAnySizeKeepWhatTheyHeld) {
  const int count = 400'003;
  const Words words = randomWords(count);
  const InputLine input(count, words);
  for (const int bins : {1, 7, 256, 60'000, 70'000}) {
    Words own(bins + 3, 5), expected = own;
    const Line whole(bins + 3, own), counts = whole.section(2, bins);
    parallel_for_each(
        input.extent, [=](index<1> i) restrict(amp) {
          atomic_fetch_sub(&counts[input[i] % bins], input[i]);
        });
    for (const unsigned word : words)
      expected[2 + word % bins] -= word;
    expectEqual(contents(whole), expected);
  }
}

TEST(Interior, EachPointOfABoxRunsOnce) {
  for (const extent<3> shape : {extent<3>(3, 9, 33), extent<3>(41, 67, 131), extent<3>(70, 5, 700)}) {
    const Words words = randomWords(shape.size());
    const array_view<const unsigned, 3> input(shape, words);
    Words own(shape.size(), 1);
    const array_view<unsigned, 3> output(shape, own);
    parallel_for_each(
        shape, [=](index<3> i) restrict(amp) {
          const bool isInside = i[0] > 0 && i[1] > 1 && i[2] > 2 && i[0] < shape[0] - 1 &&
                                i[1] < shape[1] - 1 && i[2] < shape[2] - 1;
          output[i] += isInside ? input[i - 1] + input[i + 1] : 7;
        });
    const int step = (shape[1] + 1) * shape[2] + 1;
    expectEach(contents(output), [&](int i) {
      const int z = i / shape[2] / shape[1], y = i / shape[2] % shape[1], x = i % shape[2];
      const bool isEdge =
          z < 1 || y < 2 || x < 3 || z == shape[0] - 1 || y == shape[1] - 1 || x == shape[2] - 1;
      return 1 + (isEdge ? 7 : words[i - step] + words[i + step]);
    });
  }
}

TEST(Interior, ATileFillsItsHalo) {
  const DeliberateFaults deliberate("range");
  const int height = 96, width = 160;
  const Words words = randomWords(height * width);
  const InputGrid input(height, width, words);
  const Grid output(height, width);
  parallel_for_each(
      output.extent.tile<16, 32>(), [=](tiled_index<16, 32> t) restrict(amp) {
        tile_static unsigned block[18][34];
        for (int y = t.local[0]; y < 18; y += 16)
          for (int x = t.local[1]; x < 34; x += 32)
            block[y][x] = input(clamped(t.tile_origin[0] + y - 1, height), t.tile_origin[1] + x - 1);
        t.barrier.wait();
        output[t] = mix(block[t.local[0]][t.local[1] + 2], block[t.local[0] + 2][t.local[1]]);
      });
  auto read = [&](int y, int x) { return orZero(words, clamped(y, height) * width + x); };
  expectEach(contents(output), [&](int i) {
    return mix(read(i / width - 1, i % width + 1), read(i / width + 1, i % width - 1));
  });
}

TEST(Interior, ThreadsStrideThroughAnArrayOfAnyLength) {
  const DeliberateFaults deliberate("range");
  const int threads = 1024;
  const Words words = randomWords(5000);
  const InputLine input(words.size(), words);
  for (const int length : {0, 1, 1000, 4096, 4097, 5000, 5300}) {
    const Line hashes(threads);
    parallel_for_each(
        hashes.extent.tile<256>(), [=](tiled_index<256> t) restrict(amp) {
          unsigned h = 0;
          for (int i = t.global[0]; i < length; i += threads)
            h = mix(h, input[i]);
          t.barrier.wait();
          hashes[t] = h;
        });
    expectEach(contents(hashes), [&](int first) {
      unsigned h = 0;
      for (int i = first; i < length; i += threads)
        h = mix(h, orZero(words, i));
      return h;
    });
  }
}

} // namespace
