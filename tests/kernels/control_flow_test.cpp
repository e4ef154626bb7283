// Branches and loops that the threads of one lane group take differently.
#include "kernel_checks.h"
#include "support/doubles.h"

#include <amp_math.h>

#include <cmath>

using namespace concurrency;

namespace {

TEST(Branches, NestVaryingAndUniformConditions) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = p.x;
    if (p.x & 1) {
      if (p.n > 1)
        h = mix(h, 1);
      else if (p.i % 3 == 0)
        h = mix(h, 2);
    } else if (p.n & 1) {
      h = p.x & 2 ? mix(h, 3) : mix(mix(h, 4), p.i);
    } else {
      h = mix(h, 5);
    }
    return h;
  });
}

TEST(Branches, MergeUniformValuesIntoAVaryingOne) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    int rounds = p.n;
    if (p.x & 4)
      rounds = 20 / (p.n + 1);
    unsigned h = 0;
    for (int k = 0; k < rounds; ++k)
      h = mix(h, k);
    return h;
  });
}

TEST(Branches, AreTakenByAllLanesOrOneOrNone) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = p.x;
    if (p.i < 64)
      h = mix(h, 1) / (p.n + 1);
    if (p.i == 77 + p.n)
      h = mix(h, 2) / (p.n + 2);
    if (p.i > kThreads + p.n)
      h = mix(h, 3) / (p.n + 3);
    return h;
  });
}

bool noteAndTest(unsigned& log, unsigned value, unsigned bit) restrict(cpu, amp) {
  log = mix(log, bit);
  return (value >> bit) & 1;
}

TEST(Branches, ShortCircuit) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned log = 0;
    if ((noteAndTest(log, p.x, 0) && noteAndTest(log, p.n, 1)) ||
        (noteAndTest(log, p.x, 2) && (noteAndTest(log, p.i, 3) || !noteAndTest(log, p.x, 4))))
      return mix(log, 100);
    return log;
  });
}

TEST(Branches, ReturnEarlyAtSeveralDepths) {
  expectSameAsHost([](Point p) restrict(cpu, amp)->unsigned {
    if (p.x % 7 == 0)
      return 1;
    if (p.x & 8) {
      if (p.n == 2)
        return 2;
      if (p.x & 16)
        return p.i;
    }
    return mix(p.x, p.n);
  });
}

TEST(Branches, LeaveMemoryAloneInLanesThatReturned) {
  const Words input = randomWords(kThreads);
  Words data = input;
  const array_view<unsigned> view(data);
  parallel_for_each(
      view.extent, [=](index<1> i) restrict(amp) {
        if (view[i] % 3 == 0)
          return;
        view[i] += 1;
        if (view[i] % 2 == 0)
          return;
        view[i] = 0;
      });
  expectEach(contents(view), [&](int i) {
    return input[i] % 3 == 0 ? input[i] : input[i] % 2 ? input[i] + 1 : 0;
  });
}

TEST(Branches, StoreToAUniformAddressOnlyFromActiveLanes) {
  const DeliberateFaults deliberate("race");
  Words data(3, 9);
  const array_view<unsigned> view(data);
  const int absent = kThreads;
  parallel_for_each(
      extent<1>(kThreads), [=](index<1> i) restrict(amp) {
        if (i[0] == 37)
          view[0] = i[0] * 2;
        if (i[0] == absent)
          view[1] = 1;
        if (i[0] % 50 == 51 - absent / 100)
          view[2] = 5;
      });
  expectEqual(contents(view), {74, 9, 5});
}

TEST(Loops, RunAVaryingNumberOfTimes) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = 0;
    for (unsigned k = 0; k < p.x % 23; ++k)
      h = mix(h, k);
    return h;
  });
}

void stir(unsigned& h, const unsigned* with) restrict(cpu, amp) {
  h = mix(h, *with);
}

TEST(Loops, LeaveCallsBehindThatNothingReaches) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = p.i;
    do {
      return mix(h, p.x);
    } while (++h < p.x);
    stir(h, &p.x);
    return h;
  });
}

TEST(Loops, RunToANegatedBound) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = 1;
    for (int k = p.n; k >= -p.n; --k)
      h = h * 31 + p.x;
    for (int k = -20; k < -p.i % 9; ++k)
      h = h * 7 + p.x;
    for (int k = -30; k < -p.n; ++k)
      h = h * 5 + p.x;
    return h;
  });
}

unsigned largeWithNegatedBound(unsigned x, int radius) restrict(cpu, amp) {
  unsigned h = 1;
  for (int k = radius; k >= -radius; --k)
    h = h * 31 + x;
  for (int k = 0; k < 60; ++k)
    h = mix(h, x);
  return h;
}

TEST(Loops, RunToANegatedBoundInAFunctionThatStaysACall) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    return largeWithNegatedBound(largeWithNegatedBound(largeWithNegatedBound(p.x, p.n), p.n + 1), p.i % 5);
  });
}

TEST(Loops, CountCollatzSteps) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned steps = 0;
    for (unsigned value = p.i + p.n + 1; value != 1; ++steps)
      value = value % 2 ? 3 * value + 1 : value / 2;
    return steps;
  });
}

TEST(Loops, LeaveEachLaneItsOwnValueOfAUniformCounter) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    int k = 0;
    unsigned power = 1;
    do {
      power = power * 3 + p.n;
      ++k;
    } while (k < 31 && ((p.x >> k) & 3) != 0);
    unsigned h = power;
    if (k > 3)
      for (int j = 0; j < k; ++j)
        h = mix(h, j);
    return h;
  });
}

TEST(Loops, LeaveEachLaneItsOwnValueOfALinearIndex) {
  const Words words = randomWords(2 * kThreads);
  const array_view<const unsigned> view(words);
  const auto actual = compute(
      kThreads, [=](int i) restrict(amp) {
        int at = i;
        while (at < i + 40 && view[at] % 5 != 0)
          ++at;
        return view[at + 1];
      });
  expectEach(actual, [&](int i) {
    return std::find_if(&words[i], &words[i + 40], [](unsigned word) { return word % 5 == 0; })[1];
  });
}

TEST(Loops, LeaveEachLaneItsOwnValueOfAUniformLoad) {
  const Words words = randomWords(32);
  const array_view<const unsigned> view(words);
  const auto actual = compute(
      kThreads, [=](int i) restrict(amp) {
        for (int k = 0;; ++k) {
          const unsigned word = view[k];
          if (k * 7 >= i)
            return word;
        }
      });
  expectEach(actual, [&](int i) { return words[(i + 6) / 7]; });
}

TEST(Loops, BreakAndContinue) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = p.x;
    for (int k = 0; k < 30; ++k) {
      h = mix(h, k);
      if (h % 3 == 0)
        continue;
      if (h % 11 == 0)
        break;
      h ^= p.i;
      if (h & 64)
        continue;
      h += 5;
    }
    return h;
  });
}

TEST(Loops, BreakUniformlyAfterSomeLanesContinued) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = 0;
    int k = 0;
    for (; k < 20; ++k) {
      if ((p.x >> k) & 1)
        continue;
      if (k >= p.n)
        break;
      h = mix(h, k);
    }
    return mix(h, k);
  });
}

TEST(Loops, BreakUniformlyInsideAVaryingBranch) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = p.x;
    for (int k = 0; k < 15; ++k) {
      if (h & 32) {
        h = mix(h, 1);
        if (k == p.n)
          break;
      }
      h = mix(h, k);
    }
    return h;
  });
}

TEST(Loops, ContinueInADoWhile) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = p.x;
    int left = p.i % 9;
    do {
      h = mix(h, left);
      if (h & 256)
        continue;
      --left;
    } while (--left > 0);
    return mix(h, left);
  });
}

TEST(Loops, NestUniformInVaryingInUniform) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = p.x;
    for (int a = 0; a < p.n; ++a)
      for (int b = a; b < p.i % 11; ++b)
        for (int c = 0; c < p.n - a; ++c)
          h = mix(h, a * 100 + b * 10 + c);
    return h;
  });
}

TEST(Loops, ReturnFromThreeLevels) {
  expectSameAsHost([](Point p) restrict(cpu, amp)->unsigned {
    unsigned h = p.x;
    for (int a = 0; a < 4; ++a) {
      for (int b = 0; b <= p.n; ++b) {
        for (unsigned c = 0; c < h % 5; ++c) {
          h = mix(h, c);
          if (h % 41 == 0)
            return a * 1000 + b * 10 + c;
          if (h % 7 == 0)
            break;
        }
        if (h % 13 == 0)
          break;
      }
      if (h % 17 == 0)
        return h + a;
    }
    return ~h;
  });
}

unsigned searchBits(unsigned bits, int from) restrict(cpu, amp) {
  for (int k = from; k < 32; ++k)
    if (((bits >> k) & 7) == 5)
      return k;
  return 99;
}

TEST(Loops, GoOnAfterACalledFunctionReturnedFromItsOwn) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = p.x;
    while (searchBits(h, p.n) < 14)
      h = h / 3 + searchBits(~h, 0) % 2;
    return mix(h, searchBits(h, p.i % 32));
  });
}

TEST(Loops, RotateTheirVariables) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned a = p.x, b = p.i, c = p.n;
    for (int k = p.i % 13; k > 0; --k) {
      const unsigned first = a;
      a = b;
      b = c;
      c = first;
    }
    return mix(mix(a, b), c);
  });
}

TEST(Loops, CarryBoolsLongsAndDoubles) {
  SKIP_WITHOUT_DOUBLES();
  expectSameAsHost<double>([](Point p) restrict(cpu, amp) {
    bool odd = false;
    int64_t wide = p.x;
    double half = p.i;
    for (unsigned k = 0; k < p.x % 17; ++k) {
      odd = odd != ((p.x >> k) & 1);
      wide = odd ? wide * 2 : wide - p.n;
      half = odd ? half / 2 : half + 1;
    }
    return odd ? half : static_cast<double>(wide);
  });
}

TEST(Loops, RunLongInOneLane) {
  const auto actual = compute(
      20, [](int i) restrict(amp) {
        unsigned h = 0;
        for (int k = 0; k < (i == 13 ? 100000 : 3); ++k)
          h = mix(h, k);
        return h;
      });
  expectEach(actual, [](int i) {
    unsigned h = 0;
    for (int left = i == 13 ? 100000 : 3, k = 0; left > 0; --left)
      h = mix(h, k++);
    return h;
  });
}

TEST(Loops, DoNotWaitForLanesThatNeverEntered) {
  // The loop would not end for an odd start.
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = 0;
    if (p.i % 2 == 0)
      for (unsigned k = p.i; k != 0; k -= 2)
        h = mix(h, k);
    return h;
  });
}

unsigned fallThrough(int selector, unsigned h) restrict(cpu, amp) {
  switch (selector) {
  case 0:
    h = mix(h, 10);
    [[fallthrough]];
  case 1:
    h = mix(h, 11);
    break;
  default:
    h = mix(h, 12);
    if (h & 16)
      break;
    [[fallthrough]];
  case 7:
  case -3:
    h = mix(h, 13);
    [[fallthrough]];
  case 2:
    return h + 1;
  }
  return h;
}

TEST(Switches, FallThroughOnAVaryingValue) {
  expectSameAsHost(
      [](Point p) restrict(cpu, amp) { return fallThrough(static_cast<int>(p.x % 12) - 4, p.x); });
}

TEST(Switches, FallThroughOnAUniformValue) {
  expectSameAsHost([](Point p) restrict(cpu, amp) { return fallThrough(p.n, p.x); });
}

TEST(Switches, ContinueBreakAndReturnInsideALoop) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = p.x;
    for (int k = 0; k < p.n + 3; ++k) {
      switch (h >> 29) {
      case 0:
        h = mix(h, 1);
        continue;
      case 1:
        for (unsigned j = h % 4; j > 0; --j)
          h = mix(h, j);
        break;
      case 2:
        if (k > 2)
          return h;
        break;
      case 5:
        h = fallThrough(k, h);
        break;
      }
      h = mix(h, k);
    }
    return ~h;
  });
}

TEST(Switches, RunAStateMachine) {
  // Threading its jumps would give a loop with several entries.
  enum State { Start, Left, Right, Done };
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned h = p.x;
    State state = p.x & 1 ? Left : p.x & 2 ? Right : Start;
    while (state != Done) {
      h = mix(h, state);
      switch (state) {
      case Left:
        state = h % 5 == 0 ? Done : Right;
        break;
      case Right:
        state = h % 3 == 0 ? Start : Left;
        break;
      default:
        state = h & 512 ? Left : Right;
      }
    }
    return h;
  });
}

TEST(Switches, TakeSparseLongValues) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    switch (static_cast<int64_t>(p.i % 4) << 32 | p.x % 2) {
    case 0:
      return 5u;
    case INT64_C(1) << 32:
      return 17u;
    case (INT64_C(3) << 32) + 1:
      return p.x;
    default:
      return 2u;
    }
  });
}

TEST(Calls, ReachTheMathLibraryFromSomeLanesOfALoop) {
  const auto actual = compute<float>(
      kThreads, [](int i) restrict(amp) {
        float sum = 0;
        for (int k = 0; k < i % 5; ++k)
          sum += (i + k) % 3 == 0 ? precise_math::sin(i * 0.5f) : precise_math::exp(k * -1.0f);
        return sum;
      });
  for (int i = 0; i < kThreads; ++i) {
    double sum = 0;
    for (int k = 0; k < i % 5; ++k)
      sum += (i + k) % 3 == 0 ? std::sin(i * 0.5) : std::exp(-k);
    EXPECT_NEAR(actual[i], sum, 1e-5) << "thread " << i;
  }
}

} // namespace
