// One test for each shape of barrier. Each reference does a step for the whole tile before the next step.
#include "kernel_checks.h"
#include "support/doubles.h"

#include <algorithm>
#include <numeric>

using namespace concurrency;

namespace {

/// Several lane groups and a remainder, at every vector width.
const int kTile = 37;
const int kTiles = 6;

using Thread = tiled_index<kTile>;

/// `body(t, value, n)` gives a thread's new value, and `reference(values, tile, n)` updates a whole tile's.
template <class Body, class Reference>
void expectTiles(const Body& body, const Reference& reference) {
  for (const int n : {0, 1, 2, 5}) {
    SCOPED_TRACE(testing::Message() << "n = " << n);
    Words words = randomWords(kTile * kTiles, n);
    Words expected;
    for (int tile = 0; tile < kTiles; ++tile) {
      Words values(words.begin() + tile * kTile, words.begin() + (tile + 1) * kTile);
      reference(values, tile, n);
      expected.insert(expected.end(), values.begin(), values.end());
    }
    const array_view<unsigned> view(words);
    parallel_for_each(
        view.extent.tile<kTile>(), [=](Thread t) restrict(amp) {
          view[t.global] = body(t, view[t.global], n);
        });
    expectEqual(contents(view), expected);
  }
}

/// Mixes in the value of a thread in another lane group. It goes wrong if either barrier is missing.
unsigned trade(const Thread& t, unsigned value, unsigned salt) restrict(amp) {
  tile_static unsigned values[kTile];
  values[t.local[0]] = value;
  t.barrier.wait();
  const unsigned other = values[(t.local[0] + 19) % kTile];
  t.barrier.wait();
  return mix(value + salt, other);
}

void trade(Words& values, unsigned salt, int times = 1) {
  for (; times > 0; --times)
    values =
        tabulate<unsigned>(kTile, [&](int i) { return mix(values[i] + salt, values[(i + 19) % kTile]); });
}

/// Applies `step(value, thread)` to each thread's value.
template <class Step>
void update(Words& values, const Step& step) {
  for (int i = 0; i < kTile; ++i)
    values[i] = step(values[i], i);
}

/// The value of thread `from`, which is tile-uniform because it is loaded straight after a barrier.
unsigned broadcast(const Thread& t, unsigned value, int from) restrict(amp) {
  tile_static unsigned shared;
  t.barrier.wait();
  if (t.local[0] == from)
    shared = value;
  t.barrier.wait();
  return shared;
}

TEST(Barriers, StandFirstLastAndSideBySide) {
  expectTiles(
      [](Thread t, unsigned v, int) restrict(amp) {
        t.barrier.wait();
        t.barrier.wait_with_all_memory_fence();
        v = trade(t, v, 1);
        t.barrier.wait();
        return v;
      },
      [](Words& v, int, int) { trade(v, 1); });
}

TEST(Barriers, StandInALoopThatMayNotRun) {
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        for (int k = 0; k < n; ++k)
          v = trade(t, v, 1);
        return v;
      },
      [](Words& v, int, int n) { trade(v, 1, n); });
}

TEST(Barriers, StandInALoopWhoseLengthDependsOnTheTile) {
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        int k = n;
        do
          v = trade(t, v, 2);
        while (++k < t.tile[0]);
        return v + k;
      },
      [](Words& v, int tile, int n) {
        trade(v, 2, std::max(1, tile - n));
        update(v, [&](unsigned value, int) { return value + std::max(n + 1, tile); });
      });
}

TEST(Barriers, StandInNestedLoops) {
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        for (int outer = 0; outer < n; ++outer) {
          v += t.local[0];
          for (int inner = outer; inner < t.tile[0]; ++inner)
            v = trade(t, v, outer);
          v *= 3;
        }
        return v;
      },
      [](Words& v, int tile, int n) {
        for (int outer = 0; outer < n; ++outer) {
          update(v, std::plus<unsigned>());
          trade(v, outer, tile - outer);
          update(v, [](unsigned value, int) { return value * 3; });
        }
      });
}

TEST(Barriers, StandInBranchesWithUnequalCounts) {
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        if (t.tile[0] % 2 == 0)
          v = trade(t, trade(t, v, 1), 1);
        else if (n > 1)
          v = trade(t, v, 1);
        return trade(t, v, 2);
      },
      [](Words& v, int tile, int n) {
        trade(v, 1, tile % 2 == 0 ? 2 : n > 1);
        trade(v, 2);
      });
}

TEST(Barriers, StandInASwitchThatFallsThrough) {
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        switch (t.tile[0] + n) {
        case 1:
          v = trade(t, v, 1);
          [[fallthrough]];
        case 3:
          v = trade(t, v, 3);
          break;
        case 4:
          break;
        default:
          v = trade(t, v, 9);
        }
        return v;
      },
      [](Words& v, int tile, int n) {
        const int key = tile + n;
        trade(v, 1, key == 1);
        trade(v, key == 1 || key == 3 ? 3 : 9, key != 4);
      });
}

TEST(Barriers, StandInConditionalOperators) {
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        v = n > 1 ? trade(t, v, 1) : v;
        const bool odd = t.tile[0] > 2 && (v = trade(t, v, 2)) % 2 == 1;
        return v + odd;
      },
      [](Words& v, int tile, int n) {
        trade(v, 1, n > 1);
        trade(v, 2, tile > 2);
        update(v, [&](unsigned value, int) { return value + (tile > 2 ? value % 2 : 0); });
      });
}

TEST(Barriers, AreSkippedByUniformContinueBreakAndReturn) {
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        for (int k = 0;; ++k) {
          v = trade(t, v, 1);
          if (k == n)
            continue;
          if (k == t.tile[0])
            return v;
          v = trade(t, v, 2);
          if (k >= 3)
            break;
        }
        return trade(t, v, 3);
      },
      [](Words& v, int tile, int n) {
        for (int k = 0; k <= 3; ++k) {
          trade(v, 1);
          if (k == tile && k != n)
            return;
          trade(v, 2, k != n);
        }
        trade(v, 3);
      });
}

TEST(Barriers, StandUnderAConditionLoadedFromTileMemory) {
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        if (broadcast(t, v, 30 + n) % 2 == 0)
          v = trade(t, v, 1);
        return v;
      },
      [](Words& v, int, int n) { trade(v, 1, v[30 + n] % 2 == 0); });
}

TEST(Barriers, StandInTheConditionOfALoop) {
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        while (broadcast(t, v, n) % 5 != 0)
          v = trade(t, v, 1);
        return v;
      },
      [](Words& v, int, int n) {
        while (v[n] % 5 != 0)
          trade(v, 1);
      });
}

TEST(Barriers, RepeatUntilNoThreadChangesAnything) {
  expectTiles(
      [](Thread t, unsigned v, int) restrict(amp) {
        tile_static unsigned values[kTile];
        tile_static int changes;
        const int i = t.local[0];
        for (;;) {
          values[i] = v;
          if (i == kTile - 1)
            changes = 0;
          t.barrier.wait();
          if (i > 0 && values[i - 1] < v) {
            v = values[i - 1];
            atomic_fetch_inc(&changes);
          }
          t.barrier.wait();
          if (changes == 0)
            return v;
          t.barrier.wait();
        }
      },
      [](Words& v, int, int) {
        std::partial_sum(v.begin(), v.end(), v.begin(),
                         [](unsigned a, unsigned b) { return std::min(a, b); });
      });
}

TEST(Barriers, StandInALoopWhoseLengthComesFromABuffer) {
  const Words lengths = {3, 0, 1, 4, 0, 2};
  const array_view<const unsigned> view(lengths);
  expectTiles(
      [=](Thread t, unsigned v, int) restrict(amp) {
        for (unsigned k = 0; k < view[t.tile]; ++k)
          v = trade(t, v, 1);
        return v;
      },
      [&](Words& v, int tile, int) { trade(v, 1, lengths[tile]); });
}

struct WaitOnExit {
  tile_barrier barrier;
  ~WaitOnExit() restrict(amp) { barrier.wait_with_tile_static_memory_fence(); }
};

TEST(Barriers, StandInADestructorInALambda) {
  expectTiles(
      [](Thread t, unsigned v, int) restrict(amp) {
        tile_static unsigned values[kTile];
        const auto publish = [=](unsigned* place) {
          const WaitOnExit guard{t.barrier};
          *place = v;
        };
        publish(&values[t.local[0]]);
        return values[kTile - 1 - t.local[0]];
      },
      [](Words& v, int, int) { std::reverse(v.begin(), v.end()); });
}

unsigned wander(unsigned value, int thread) restrict(cpu, amp) {
  for (int k = 0; k < thread % 6; ++k) {
    value = mix(value, k);
    if (value % 5 == 0)
      return value + 1;
  }
  return value;
}

TEST(Barriers, AlternateWithDivergentLoops) {
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        for (int k = 0; k < n; ++k)
          v = trade(t, wander(v, t.local[0]), k);
        if (v % 3 == 0)
          return v;
        return wander(v, t.local[0]);
      },
      [](Words& v, int, int n) {
        for (int k = 0; k < n; ++k) {
          update(v, wander);
          trade(v, k);
        }
        update(v, [](unsigned value, int i) { return value % 3 == 0 ? value : wander(value, i); });
      });
}

struct Belongings {
  bool flag;
  double real;
  int64_t wide;
  float single;
  unsigned words[5];

  Belongings(unsigned v, int i) restrict(cpu, amp)
      : flag(v % 3 == 0), real(v / 4.0), wide(static_cast<int64_t>(v) << 9), single(v % 999),
        words{v, 1, 2, 3, 4} {
    words[v % 5] = i;
  }
  void use(unsigned v) restrict(cpu, amp) {
    flag = flag != (v % 2 == 0);
    (flag ? words[v % 5] : words[0]) += v;
    wide += v;
  }
  unsigned digest(unsigned v) const restrict(cpu, amp) {
    return mix(mix(flag + static_cast<unsigned>(real + single), static_cast<unsigned>(wide >> 12)),
               words[v % 5]);
  }
};

TEST(LiveValues, OfEveryTypeCrossBarriersInALoop) {
  SKIP_WITHOUT_DOUBLES();
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        Belongings own(v, t.local[0]);
        for (int k = 0; k <= n; ++k)
          own.use(v = trade(t, v, k));
        return own.digest(v);
      },
      [](Words& v, int, int n) {
        std::vector<Belongings> own;
        for (int i = 0; i < kTile; ++i)
          own.emplace_back(v[i], i);
        for (int k = 0; k <= n; ++k) {
          trade(v, k);
          for (int i = 0; i < kTile; ++i)
            own[i].use(v[i]);
        }
        update(v, [&](unsigned value, int i) { return own[i].digest(value); });
      });
}

TEST(LiveValues, RotateAroundALoopWithABarrier) {
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        unsigned a = t.local[0], b = t.tile[0], uniformA = 1, uniformB = n;
        for (int k = 0; k < n; ++k) {
          t.barrier.wait();
          const unsigned oldV = v, oldUniform = uniformA;
          v = a, a = b, b = oldV;
          uniformA = uniformB, uniformB = oldUniform + uniformA;
        }
        return mix(mix(mix(v, a), b), uniformA);
      },
      [](Words& v, int tile, int n) {
        unsigned sequence[8] = {1, static_cast<unsigned>(n)};
        for (int k = 2; k < 8; ++k)
          sequence[k] = sequence[k - 1] + sequence[k - 2];
        update(v, [&](unsigned value, int i) {
          const unsigned ring[3] = {value, static_cast<unsigned>(i), static_cast<unsigned>(tile)};
          return mix(mix(mix(ring[n % 3], ring[(n + 1) % 3]), ring[(n + 2) % 3]), sequence[n]);
        });
      });
}

TEST(LiveValues, AreNotLoadedAgainAfterTheirMemoryChanged) {
  const array_view<unsigned> buffer(kTile * kTiles);
  expectTiles(
      [=](Thread t, unsigned v, int) restrict(amp) {
        tile_static unsigned values[kTile];
        const int i = t.local[0];
        values[i] = v;
        buffer[t.global] = ~v;
        t.barrier.wait();
        const unsigned varying = values[kTile - 1 - i], uniform = values[20],
                       distant = buffer[t.tile_origin + 33];
        t.barrier.wait();
        values[i] = i;
        buffer[t.global] = 0;
        t.barrier.wait();
        return mix(mix(varying, uniform), distant) + values[20];
      },
      [](Words& v, int, int) {
        v = tabulate<unsigned>(kTile, [&](int i) { return mix(mix(v[kTile - 1 - i], v[20]), ~v[33]) + 20; });
      });
}

TEST(LiveValues, ComeFromALoopThatOnlySomeThreadsEntered) {
  expectTiles(
      [](Thread t, unsigned v, int n) restrict(amp) {
        unsigned count = 100;
        if (t.local[0] >= 17 && t.local[0] < 21) {
          count = 0;
          for (int k = 0; k < n; ++k)
            count = mix(count, k);
        }
        return trade(t, v, 0) + count;
      },
      [](Words& v, int, int n) {
        unsigned count = 0;
        for (int k = 0; k < n; ++k)
          count = mix(count, k);
        trade(v, 0);
        update(v, [&](unsigned value, int i) { return value + (i >= 17 && i < 21 ? count : 100); });
      });
}

TEST(Fences, OrderGlobalMemoryAtABarrier) {
  const array_view<unsigned> buffer(kTile * kTiles);
  const array_view<const unsigned> reader = buffer;
  expectTiles(
      [=](Thread t, unsigned v, int n) restrict(amp) {
        for (int k = 0; k < n; ++k) {
          buffer[t.global] = v;
          t.barrier.wait_with_global_memory_fence();
          v = mix(v, reader[t.tile_origin + (t.local + 19) % kTile]);
          t.barrier.wait_with_global_memory_fence();
        }
        return v;
      },
      [](Words& v, int, int n) { trade(v, 0, n); });
}

TEST(Fences, KeepAReadAheadOfAnotherThreadsWrite) {
  Words words = randomWords(kTile * kTiles);
  const Words before = words;
  const array_view<unsigned> buffer(words);
  parallel_for_each(
      buffer.extent.tile<kTile>(), [=](Thread t) restrict(amp) {
        const unsigned opposite = buffer[t.tile_origin + (kTile - 1 - t.local[0])];
        t.barrier.wait();
        t.barrier.wait();
        buffer[t.global] = opposite;
      });
  expectEach(contents(buffer), [&](int i) { return before[i / kTile * kTile + kTile - 1 - i % kTile]; });
}

TEST(Fences, DoNotWaitAndSoMayDiverge) {
  expectTiles(
      [](Thread t, unsigned v, int) restrict(amp) {
        tile_static unsigned values[kTile];
        values[t.local[0]] = v;
        for (int k = 0; k < t.local[0] % 4; ++k) {
          tile_static_memory_fence(t.barrier);
          ++values[t.local[0]];
          if (v % 2)
            global_memory_fence(t.barrier);
          else
            all_memory_fence(t.barrier);
        }
        return trade(t, values[t.local[0]], 0);
      },
      [](Words& v, int, int) {
        update(v, [](unsigned value, int i) { return value + i % 4; });
        trade(v, 0);
      });
}

} // namespace
