// What a target must build from simpler parts where a device has no instruction or statement for it.
#include "kernel_checks.h"
#include "library/math/denormals.h"
#include "support/doubles.h"

#include <amp_math.h>

#include <cmath>
#include <cstdint>
#include <limits>

using namespace concurrency;

namespace {

template <class T>
using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

/// All NaNs count as one.
template <class T>
Bits<T> bitsOf(T value) {
  return std::isnan(value) ? ~Bits<T>() : __builtin_bit_cast(Bits<T>, value);
}

template <class T>
class RandomReals {
public:
  using Limits = std::numeric_limits<T>;

  T ofAnyKind() { return __builtin_bit_cast(T, static_cast<Bits<T>>(random_())); }

  /// Few digits make exact results and ties likely.
  T near(int exponent) {
    const int digits = random_() % 2 ? Limits::digits : 1 + random_() % Limits::digits;
    const T whole = static_cast<T>(random_() >> (64 - digits) | 1);
    return std::ldexp(random_() % 2 ? whole : -whole, exponent - digits);
  }

  T special() {
    const T sizes[] = {0, 1, 3, Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity(), NAN};
    return sizes[random_() % std::size(sizes)] * (random_() % 2 ? 1 : -1);
  }

  int between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }

private:
  std::mt19937_64 random_;
};

template <class T>
class Reals : public testing::Test {};
using RealTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(Reals, RealTypes);

/// A device that flushes may take each denormal operand for zero, and give zero for a denormal.
#ifdef __MINGW32__
// Its library's rounds twice.
template <class T>
__attribute__((target("fma"))) T exactFma(T x, T y, T z) {
  return __builtin_elementwise_fma(x, y, z);
}
#else
template <class T>
T exactFma(T x, T y, T z) {
  return std::fma(x, y, z);
}
#endif

template <class T>
bool isFlushedFma(T result, const T* operands) {
  const auto flushed = [](T value) {
    return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(T(0), value) : value;
  };
  for (int choice = 0; choice < 8; ++choice) {
    const auto operand = [&](int k) { return choice >> k & 1 ? flushed(operands[k]) : operands[k]; };
    const T exact = exactFma(operand(0), operand(1), operand(2));
    // Hardware may decide on flushing before it rounds up to the smallest normal number.
    const bool isTiny = std::fabs(fmal(operand(0), operand(1), operand(2))) < std::numeric_limits<T>::min();
    if (bitsOf(result) == bitsOf(exact) || (isTiny && bitsOf(result) == bitsOf(std::copysign(T(0), exact))))
      return true;
  }
  return false;
}

TYPED_TEST(Reals, FmaRoundsOnce) {
  if (sizeof(TypeParam) == sizeof(double)) {
    SKIP_WITHOUT_DOUBLES();
  }
  using T = TypeParam;
#ifdef __MINGW32__
  if (!__builtin_cpu_supports("fma"))
    GTEST_SKIP() << "the reference needs a processor with FMA";
#endif
  using Limits = std::numeric_limits<T>;
  const int digits = Limits::digits;
  RandomReals<T> random;
  std::vector<T> operands;
  for (int round = 0; round < 10000; ++round) {
    for (const int exponent : {0, Limits::min_exponent - random.between(0, digits), Limits::max_exponent}) {
      const T x = random.near(exponent / 2), y = random.near(exponent - exponent / 2);
      operands.insert(operands.end(),
                      {x, y, random.near(exponent + random.between(-3 * digits, 2 * digits))});
      operands.insert(operands.end(), {x, y, -x * y});
    }
    operands.insert(operands.end(), {random.ofAnyKind(), random.ofAnyKind(), random.ofAnyKind()});
    operands.insert(operands.end(), {random.special(), random.special(), random.special()});
  }
  const array_view<const T, 2> view(operands.size() / 3, 3, operands);
  const auto actual = compute<T>(
      view.extent[0], [=](int i) restrict(amp) {
        return precise_math::fma(view(i, 0), view(i, 1), view(i, 2));
      });
  const bool flushes = std::is_same_v<T, float> && probeForFlushing();
  expectEach(tabulate<Bits<T>>(view.extent[0], [&](int i) { return bitsOf(actual[i]); }), [&](int i) {
    if (flushes && isFlushedFma(actual[i], &operands[3 * i]))
      return bitsOf(actual[i]);
    return bitsOf(exactFma(operands[3 * i], operands[3 * i + 1], operands[3 * i + 2]));
  });
}

TYPED_TEST(Reals, SqrtRoundsCorrectly) {
  if (sizeof(TypeParam) == sizeof(double)) {
    SKIP_WITHOUT_DOUBLES();
  }
  using T = TypeParam;
  RandomReals<T> random;
  std::vector<T> values;
  for (int round = 0; round < 10000; ++round) {
    const T root = random.near(random.between(-3, 3));
    // The roots of these lie close to a number, or to the middle between two.
    values.insert(values.end(),
                  {root * root, std::nextafter(root * root, T(0)), root * std::nextafter(root, 2 * root),
                   random.ofAnyKind(), random.special()});
  }
  const array_view<const T> view(values);
  const auto actual =
      compute<T>(view.extent[0], [=](int i) restrict(amp) { return precise_math::sqrt(view[i]); });
  expectEach(tabulate<Bits<T>>(view.extent[0], [&](int i) { return bitsOf(actual[i]); }),
             [&](int i) { return bitsOf(std::sqrt(values[i])); });
}

TEST(Doubles, HaveALeastAndAGreatest) {
  SKIP_WITHOUT_DOUBLES();
  expectSameAsHost<double>([](Point p) restrict(cpu, amp) {
    const double x = p.x % 1000 / 8.0, y = p.i;
    return __builtin_fmin(x, y) * 4096 + __builtin_fmax(x, y);
  });
}

TEST(Floats, AreRoundedAndBounded) {
  expectSameAsHost<float>([](Point p) restrict(cpu, amp) {
    const float x = p.x % 1000 / 8.0f - 60, y = p.i;
    return __builtin_fminf(__builtin_ceilf(x), y) * 512 + __builtin_fmaxf(__builtin_truncf(x), -y);
  });
}

TEST(Bits, AreCounted) {
  expectSameAsHost([](Point p) restrict(cpu, amp) { return unsigned(__builtin_popcount(p.x)); });
}

TEST(Jumps, GoBackFromTwoPlaces) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    for (unsigned h = p.x;;) {
      if (h % 3 == 0) {
        for (unsigned k = h % 5; k > 0; --k)
          if ((h = mix(h, k)) % 13 == 0)
            return h;
        if ((h = mix(h, 1)) % 2 == 0)
          continue;
      }
      if ((h = mix(h, 2)) % 4 == 0)
        return ~h;
    }
  });
}

TEST(Approximations, AreCloseToTheirFunctions) {
  const auto actual = compute<float>(
      64, [](int i) restrict(amp) {
        return fast_math::sin(i / 16.0f) + fast_math::exp2(i / 64.0f) + fast_math::log2(i + 1.0f);
      });
  for (int i = 0; i < 64; ++i)
    EXPECT_NEAR(actual[i], std::sin(i / 16.0) + std::exp2(i / 64.0) + std::log2(i + 1.0), 1e-4);
}

TEST(Approximations, InvertTheRootsOfSquares) {
  const auto actual =
      compute<float>(64, [](int i) restrict(amp) { return fast_math::rsqrt(i * i + 2.0f * i + 1); });
  for (int i = 0; i < 64; ++i)
    EXPECT_NEAR(actual[i] * (i + 1), 1, 1e-5);
}

TEST(Constants, KeepEveryBit) {
  SKIP_WITHOUT_DOUBLES();
  // The first is a float whose shortest digits round wrongly by way of a double.
  const auto choose = [](int i) restrict(cpu, amp)->double {
    const float single = i == 0 ? 7.038531e-26f : i == 1 ? -0.0f : i == 2 ? 3.4028235e38f : -__builtin_inff();
    return i < 4 ? single : i == 4 ? 5e-324 : i == 5 ? 2.2250738585072014e-308 : i == 6 ? 1e23 : -0.1;
  };
  const auto actual = compute<double>(8, choose);
  for (int i = 0; i < 8; ++i)
    EXPECT_EQ(bitsOf(actual[i]), bitsOf(choose(i))) << i;
}

TEST(Bytes, OfOneWordAreWrittenByDifferentThreads) {
  // Only a cast reaches neighbouring bools, since members of a struct must start a word.
  const int count = 4096;
  const array_view<unsigned> direct(count / 4), throughTile(count / 4);
  parallel_for_each(
      extent<1>(count).tile<256>(), [=](tiled_index<256> t) restrict(amp) {
        tile_static unsigned words[64];
        const int i = t.global[0];
        reinterpret_cast<bool*>(direct.data())[i] = mix(i, 0) >> 31;
        reinterpret_cast<bool*>(words)[t.local[0]] = mix(i, 0) >> 31;
        t.barrier.wait();
        if (i % 4 == 0)
          throughTile[i / 4] = words[t.local[0] / 4];
      });
  const auto expected = [](int word) {
    unsigned bytes = 0;
    for (int byte = 0; byte < 4; ++byte)
      bytes |= mix(4 * word + byte, 0) >> 31 << 8 * byte;
    return bytes;
  };
  expectEach(contents(direct), expected);
  expectEach(contents(throughTile), expected);
}

unsigned search(unsigned state, int n) restrict(cpu, amp) {
  for (int a = 0; a < n; ++a) {
    for (int b = 0; b < n; ++b) {
      for (int c = 0; c < n; ++c) {
        state = mix(state, c);
        if (state % 29 == 0)
          return state + a;
        if (state % 13 == 0)
          break;
      }
      if (state % 17 == 0)
        return state * b;
      state = mix(state, b);
    }
    state = mix(state, a);
  }
  return state;
}

TEST(Jumps, LeaveSeveralLoopsInsideAnother) {
  expectSameAsHost([](Point p) restrict(cpu, amp) {
    unsigned state = p.x;
    for (int round = 0; round < p.n; ++round)
      state = mix(search(state, p.n), round);
    return state;
  });
}

TEST(Jumps, PassOverBarriersToCodeThatThreadsShare) {
  for (const int mode : {0, 1, 2, 3}) {
    const array_view<int> output(64);
    parallel_for_each(
        output.extent.tile<32>(), [=](tiled_index<32> t) restrict(amp) {
          tile_static int first;
          if (mode == 0) {
            output[t.global] = -1;
            return;
          }
          if (t.local[0] == 0)
            first = t.global[0];
          t.barrier.wait();
          int value = first;
          if (mode == 1) {
            t.barrier.wait();
            value += 100;
          }
          if (t.local[0] > mode)
            output[t.global] = value;
          else
            output[t.global] = t.global[0] * 31;
        });
    expectEach(contents(output), [&](int i) {
      return mode == 0 ? -1 : i % 32 > mode ? i / 32 * 32 + (mode == 1 ? 100 : 0) : i * 31;
    });
  }
}

} // namespace
