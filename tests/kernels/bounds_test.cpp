// Direct3D's meaning of an access outside its memory: a read gives 0, and a write is dropped.
#include "kernel_checks.h"
#include "support/doubles.h"

#include <climits>

using namespace concurrency;

namespace {

const DeliberateFaults kDeliberate("range");

const int kSize = 21;

/// Each valid index once, and others, among them those whose byte offset would wrap around to a valid one.
std::vector<int> wildIndices() {
  std::vector<int> indices = tabulate<int>(kSize + 40, [](int i) { return i - 20; });
  for (const int far : {1 << 16, 1 << 28, 1 << 29, 1 << 30, -(1 << 30), INT_MIN, INT_MAX - 3})
    for (int near = 0; near < 4; ++near)
      indices.push_back(far + near);
  return indices;
}

bool inRange(int64_t i) {
  return i >= 0 && i < kSize;
}

/// A source of kSize elements, 100 and up, in the middle of host memory that no kernel may touch.
template <class T>
class Fenced {
public:
  Fenced() : memory_(3 * kSize, 77), view_(kSize, &memory_[kSize]) {
    for (int i = 0; i < kSize; ++i)
      view_[i] = 100 + i;
  }
  const array_view<T>& view() const { return view_; }

  template <class Function>
  void expectContents(const Function& expected) const {
    view_.synchronize();
    expectEach(memory_, [&](int i) { return inRange(i - kSize) ? static_cast<T>(expected(i - kSize)) : 77; });
  }

private:
  std::vector<T> memory_;
  array_view<T> view_;
};

template <class T = int, class Function, class Expected>
void expectForWildIndices(const Function& function, const Expected& expected) {
  const std::vector<int> indices = wildIndices();
  const array_view<const int> view(indices);
  expectEach(compute<T>(
                 view.extent[0], [=](int i) restrict(amp) { return function(view[i]); }),
             [&](int i) { return expected(indices[i]); });
}

int storedOrZero(int i) {
  return inRange(i) ? 100 + i : 0;
}

TEST(BufferBounds, VaryingReadsGiveZero) {
  const Fenced<int> source;
  const array_view<const int> view = source.view();
  expectForWildIndices([=](int i) restrict(amp) { return view[i]; }, storedOrZero);
}

TEST(BufferBounds, UniformReadsGiveZeroAndUniformWritesAreDropped) {
  const Fenced<int> source;
  const array_view<int> view = source.view();
  for (const int at : wildIndices()) {
    expectEqual(
        compute<int>(3, [=](int) restrict(amp) { return view[at]; }), std::vector<int>(3, storedOrZero(at)));
    parallel_for_each(extent<1>(1), [=](index<1>) restrict(amp) { view[at] = 5; });
  }
  source.expectContents([](int) { return 5; });
}

TEST(BufferBounds, LinearAccessesEnterAndLeaveTheSource) {
  for (const int shift : {0, -1, -7, -19, -45, 3, 20, 21, 1 << 30, INT_MAX - 9, INT_MIN}) {
    SCOPED_TRACE(shift);
    const Fenced<int> source;
    const array_view<int> view = source.view();
    const auto actual = compute<int>(64, [=](int i) restrict(amp) { return view[i + shift]++; });
    expectEach(actual, [&](int64_t i) { return inRange(i + shift) ? 100 + i + shift : 0; });
    source.expectContents([&](int64_t i) { return 100 + i + (i - shift >= 0 && i - shift < 64); });
  }
}

TEST(BufferBounds, ReversedAndStridedReadsGiveZero) {
  const Fenced<int> source;
  const array_view<const int> view = source.view();
  expectEach(compute<int>(
                 64, [=](int i) restrict(amp) { return view[30 - i] + 1000 * view[2 * i - 9]; }),
             [](int i) { return storedOrZero(30 - i) + 1000 * storedOrZero(2 * i - 9); });
}

TEST(BufferBounds, AStrideMayWrapBackIntoTheSource) {
  const Fenced<int> source;
  const array_view<const int> view = source.view();
  expectEach(compute<int>(
                 64, [=](int i) restrict(amp) { return view[i * 0x40000001]; }),
             [](int i) { return i % 4 == 0 ? storedOrZero(i) : 0; });
}

template <class T>
void expectNoForwardingOfDroppedWrites() {
  const Fenced<T> source;
  const array_view<T> view = source.view();
  expectForWildIndices<T>(
      [=](int i) restrict(amp) {
        view[i] = 5;
        view[i] += 2;
        return view[i];
      },
      [](int i) { return inRange(i) ? 7 : 0; });
  source.expectContents([](int) { return 7; });
}

TEST(BufferBounds, ADroppedWriteIsNotReadBack) {
  SKIP_WITHOUT_DOUBLES();
  expectNoForwardingOfDroppedWrites<int>();
  expectNoForwardingOfDroppedWrites<double>();
}

TEST(BufferBounds, ADroppedWriteIsNotCarriedAroundALoop) {
  const Fenced<int> source;
  const array_view<int> view = source.view();
  const int rounds = view.extent[0];
  expectForWildIndices(
      [=](int i) restrict(amp) {
        int sum = 0;
        for (int k = 0; k < rounds; ++k)
          sum += view[i]++;
        return sum;
      },
      [](int i) { return inRange(i) ? (100 + i) * kSize + kSize * (kSize - 1) / 2 : 0; });
}

TEST(BufferBounds, ConstantIndicesAreGuardedToo) {
  const Fenced<int> source;
  const array_view<int> view = source.view();
  const auto actual = compute<int>(
      1, [=](int) restrict(amp) {
        view[-1] = view[kSize] = view[1 << 30] = 5;
        return view[-1] + view[kSize] + view[1 << 30] + view[kSize - 1];
      });
  expectEqual(actual, {100 + kSize - 1});
  source.expectContents(storedOrZero);
}

TEST(BufferBounds, AreThoseOfTheSourceAndNotOfTheSection) {
  const Fenced<int> source;
  // A launch brings only the section's own elements to the device.
  source.view().synchronize_to(accelerator().default_view);
  const array_view<const int> section = source.view().section(8, 4);
  expectForWildIndices([=](int i) restrict(amp) { return section[i - 8]; }, storedOrZero);
}

TEST(BufferBounds, ARowRunsOnIntoTheNext) {
  const Fenced<int> source;
  const array_view<const int, 2> grid = source.view().view_as(extent<2>(3, 7));
  expectEach(compute<int>(
                 kThreads, [=](int i) restrict(amp) { return grid(i / 29 - 2, i % 29 - 10); }),
             [](int i) { return storedOrZero((i / 29 - 2) * 7 + i % 29 - 10); });
}

TEST(BufferBounds, APaddedDomainNeedsNoGuard) {
  const Fenced<int> source;
  const array_view<int> view = source.view();
  parallel_for_each(
      view.extent.tile<16>().pad(), [=](tiled_index<16> t) restrict(amp) {
        tile_static int values[16];
        values[t.local[0]] = view[t.global];
        t.barrier.wait();
        view[t.global] = values[15 - t.local[0]];
      });
  source.expectContents([](int i) { return storedOrZero(i ^ 15); });
}

TEST(BufferBounds, AreThoseOfAnArrayAndNotOfItsPooledBlock) {
  for (const int size : {kSize + 9, kSize}) {
    const std::vector<int> start = tabulate<int>(size, [](int i) { return 100 + i; });
    const array<int> values(size, start.begin());
    expectForWildIndices(
        [&](int i) restrict(amp) { return values[i]; },
        [&](int i) { return i >= 0 && i < size ? 100 + i : 0; });
  }
}

TEST(BufferBounds, AWholeStructReadsAsZero) {
  struct Triple {
    int a, b, c;
  };
  const Fenced<int> source;
  const array_view<Triple> view = source.view().reinterpret_as<Triple>();
  expectForWildIndices(
      [=](int i) restrict(amp) {
        const Triple old = view[i];
        view[i] = Triple{1, 2, 3};
        return old.a + old.b + old.c;
      },
      [](int i) { return i >= 0 && i < kSize / 3 ? 303 + 9 * i : 0; });
  source.expectContents([](int i) { return i % 3 + 1; });
}

TEST(BufferBounds, HoldForPointers) {
  const Fenced<int> source;
  const array_view<int> view = source.view();
  expectForWildIndices([=](int i) restrict(amp) { return (&view[10] - 10)[i]++; }, storedOrZero);
  source.expectContents([](int i) { return 101 + i; });
}

TEST(BufferBounds, APointerMayLeaveAndComeBack) {
  const Fenced<int> source;
  const array_view<const int> view = source.view();
  const int far = view.extent[0] * 1000;
  expectForWildIndices([=](int i) restrict(amp) { return (view.data() - far + i)[far]; }, storedOrZero);
}

TEST(BufferBounds, AreThoseOfTheBufferThatAPointerChose) {
  const Fenced<int> source;
  const std::vector<int> few = {1, 2, 3};
  const array_view<const int> large = source.view(), small(few);
  expectForWildIndices(
      [=](int i) restrict(amp) { return (i & 1 ? large.data() : small.data())[i]; },
      [](int i) { return i & 1              ? storedOrZero(i)
                         : i == 0 || i == 2 ? i + 1
                                            : 0; });
}

TEST(BufferBounds, HoldForAtomics) {
  const Fenced<int> source;
  const array_view<int> view = source.view();
  expectForWildIndices([=](int i) restrict(amp) { return atomic_fetch_add(&view[i], 1000); }, storedOrZero);
  source.expectContents([](int i) { return 1100 + i; });
}

TEST(OtherBounds, HoldForPrivateArrays) {
  expectForWildIndices(
      [](int i) restrict(amp) {
        int before[kSize], values[kSize], after[kSize];
        for (int k = 0; k < kSize; ++k)
          before[k] = after[k] = values[k] = 100 + k;
        const int old = values[i];
        values[i] = 5;
        int sum = 0;
        for (int k = 0; k < kSize; ++k)
          sum += before[(k + (i & 7)) % kSize] + after[(k + (i & 3)) % kSize] - 2 * values[k];
        return sum * 1000000 + old * 1000 + values[i];
      },
      [](int i) { return inRange(i) ? 2 * (95 + i) * 1000000 + (100 + i) * 1000 + 5 : 0; });
}

TEST(OtherBounds, HoldForAPrivateArrayOfOneElement) {
  expectForWildIndices(
      [](int i) restrict(amp) {
        int only[1] = {3};
        only[i] += 4;
        return only[0] * 10 + only[i];
      },
      [](int i) { return i == 0 ? 77 : 30; });
}

TEST(OtherBounds, DoNotShortenALoopThatOverrunsAPrivateArray) {
  expectForWildIndices(
      [](int i) restrict(amp) {
        int values[4];
        int sum = 0;
        for (int k = 0; k < 7; ++k)
          values[k] = i;
        for (int k = -2; k < 7; ++k)
          sum += (values[k] == i) * 100 + 1;
        return sum;
      },
      [](int i) { return i == 0 ? 909 : 409; });
}

TEST(OtherBounds, HoldForConstantTables) {
  expectForWildIndices(
      [](int i) restrict(amp) {
        const int table[5] = {9, 8, 7, 6, 5};
        return table[i];
      },
      [](int i) { return i >= 0 && i < 5 ? 9 - i : 0; });
}

TEST(OtherBounds, HoldForTileArrays) {
  const int threads = 89;
  std::vector<int> indices = wildIndices();
  ASSERT_EQ(indices.size(), static_cast<size_t>(threads));
  const array_view<const int> wild(indices);
  const array_view<int> output(threads);
  parallel_for_each(
      output.extent.tile<threads>(), [=](tiled_index<threads> t) restrict(amp) {
        tile_static int before[threads], values[kSize], after[threads];
        const int i = t.local[0];
        before[i] = after[i] = 1;
        values[i] = 100 + i;
        t.barrier.wait();
        const int old = values[wild[i]];
        values[wild[i]] = 5;
        atomic_fetch_inc(&values[wild[i]]);
        t.barrier.wait();
        output[i] = old * 1000 + values[wild[i]] * 100 + before[i] * 10 + after[i];
      });
  expectEach(contents(output),
             [&](int i) { return inRange(indices[i]) ? (100 + indices[i]) * 1000 + 611 : 11; });
}

TEST(OtherBounds, HoldForEachOfSeveralLoadsInARow) {
  const Fenced<int> source;
  const array_view<int> view = source.view();
  const auto actual = compute<int>(
      kSize + 6, [=](int i) restrict(amp) {
        return view[i - 5] + 3 * view[i - 3] + 5 * view[i - 1] + 7 * view[view[i - 3] - 99];
      });
  const auto at = [](int i) { return inRange(i) ? 100 + i : 0; };
  expectEach(actual,
             [&](int i) { return at(i - 5) + 3 * at(i - 3) + 5 * at(i - 1) + 7 * at(at(i - 3) - 99); });
}

TEST(OtherBounds, NullHoldsNothing) {
  const Fenced<int> source;
  const array_view<int> view = source.view();
  const auto actual = compute<int>(
      kSize, [=](int i) restrict(amp) {
        int* target = i % 3 ? &view[i] : nullptr;
        *target += 1;
        return target ? *target : *target - 1;
      });
  expectEach(actual, [](int i) { return i % 3 ? 101 + i : -1; });
}

} // namespace
