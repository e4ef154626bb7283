// The namespace direct3d against plain C++.
#include "library_test.h"
#include "support/doubles.h"

#include <amp_math.h>

#include <algorithm>
#include <bitset>
#include <climits>
#include <cmath>
#include <random>

namespace {

std::vector<int> integerResultsOf(int x) {
  const std::bitset<32> bits(static_cast<unsigned>(x));
  std::bitset<32> reversed;
  int lowest = -1, highest = -1;
  for (int bit = 0; bit < 32; ++bit) {
    reversed[31 - bit] = bits[bit];
    lowest = bits[bit] && lowest < 0 ? bit : lowest;
    highest = bits[bit] != bits[31] ? bit : highest;
  }
  return {static_cast<int>(std::llabs(x)),
          x < 0 ? -1 : x > 0,
          std::max(x, 5),
          std::min(x, 5),
          static_cast<int>(std::max<unsigned>(x, 5)),
          static_cast<int>(std::min<unsigned>(x, 5)),
          std::clamp(x, -3, 100),
          static_cast<int>(bits.count()),
          static_cast<int>(reversed.to_ulong()),
          lowest,
          highest,
          static_cast<int>(x * 3LL + 7),
          static_cast<int>(static_cast<unsigned>(x) * 0x80000001u + 9)};
}

TEST(Direct3d, IntegerFunctions) {
  Ints inputs = {0, 5, 6, 100, 101, -3, -4, INT_MAX};
  std::mt19937 random;
  for (int bit = 0; bit < 32; ++bit)
    for (const unsigned word : {1u << bit, ~0u << bit, static_cast<unsigned>(random()) >> bit})
      inputs.insert(inputs.end(), {static_cast<int>(word), static_cast<int>(~word)});
  const int count = 13;
  const array_view<const int> in(inputs);
  const array_view<int, 2> out(in.extent[0], count);
  parallel_for_each(
      in.extent, [=](index<1> i) restrict(amp) {
        using namespace concurrency::direct3d;
        const int x = in[i];
        const int results[count] = {abs(x),
                                    sign(x),
                                    imax(x, 5),
                                    imin(x, 5),
                                    static_cast<int>(umax(x, 5)),
                                    static_cast<int>(umin(x, 5)),
                                    clamp(x, -3, 100),
                                    static_cast<int>(countbits(x)),
                                    static_cast<int>(reversebits(x)),
                                    firstbitlow(x),
                                    firstbithigh(x),
                                    mad(x, 3, 7),
                                    static_cast<int>(mad(static_cast<unsigned>(x), 0x80000001u, 9u))};
        for (int k = 0; k < count; ++k)
          out(i[0], k) = results[k];
      });
  for (int i = 0; i < in.extent[0]; ++i)
    EXPECT_EQ(contentsOf(out[i]), integerResultsOf(inputs[i])) << inputs[i];
}

// One spelling must find the host's function on the host, and ours in a kernel.
float unqualifiedMath(float x) restrict(cpu, amp) {
  using namespace std;
  using namespace concurrency::fast_math;
  return sqrt(x * x) + fabsf(-x) + pow(x, 2.0f) + floor(x) + precise_math::fdim(x, 1.0f);
}

struct RealResults {
  float clamp, saturate, step, smoothstep, radians, mad, rcp, noise, math;
  double wideMad, wideRcp;
};

std::vector<RealResults> realResultsOf(const std::vector<float>& inputs) {
  std::vector<RealResults> results(inputs.size());
  const array_view<const float> in(inputs);
  const array_view<RealResults> out(results);
  parallel_for_each(
      in.extent, [=](index<1> i) restrict(amp) {
        using namespace concurrency::direct3d;
        const float x = in[i];
        const double wide = x;
        out[i] = {clamp(x, -2.0f, 3.0f),
                  saturate(x),
                  step(1.5f, x),
                  smoothstep(-1, 3, x),
                  radians(x),
                  mad(x, 3.0f, 0.25f),
                  rcp(x),
                  noise(x),
                  unqualifiedMath(x),
                  mad(wide, 0.1, 7.0),
                  rcp(wide)};
      });
  out.synchronize();
  return results;
}

std::vector<float> sixtyFourths() {
  std::vector<float> inputs;
  for (int i = -3200; i < 3200; ++i)
    inputs.push_back(static_cast<float>(i) / 64);
  return inputs;
}

TEST(Direct3d, RealFunctions) {
  SKIP_WITHOUT_DOUBLES();
  const std::vector<float> inputs = sixtyFourths();
  const std::vector<RealResults> results = realResultsOf(inputs);
  for (size_t i = 0; i < inputs.size() && !HasFailure(); ++i) {
    const double x = inputs[i], t = std::clamp((x + 1) / 4, 0.0, 1.0);
    const RealResults& got = results[i];
    SCOPED_TRACE(x);
    EXPECT_EQ(got.clamp, std::clamp(x, -2.0, 3.0));
    EXPECT_EQ(got.saturate, std::clamp(x, 0.0, 1.0));
    EXPECT_EQ(got.step, x >= 1.5);
    EXPECT_NEAR(got.smoothstep, t * t * (3 - 2 * t), 1e-6);
    EXPECT_FLOAT_EQ(got.radians, x * std::acos(-1.0) / 180);
    EXPECT_EQ(got.mad, x * 3 + 0.25);
    EXPECT_FLOAT_EQ(got.rcp, 1 / x);
    EXPECT_NEAR(got.math, unqualifiedMath(inputs[i]), 1e-6 * (1 + x * x));
    EXPECT_NEAR(got.wideMad, x * 0.1 + 7, 1e-14);
    EXPECT_DOUBLE_EQ(got.wideRcp, 1 / x);
  }
}

TEST(Direct3d, ClampingTakesNanForTheLowest) {
  SKIP_WITHOUT_DOUBLES();
  const std::vector<RealResults> results = realResultsOf({NAN, -INFINITY, INFINITY});
  for (int i = 0; i < 3; ++i) {
    const float high = i == 2;
    EXPECT_EQ(results[i].clamp, -2 + 5 * high);
    EXPECT_EQ(results[i].saturate, high);
    EXPECT_EQ(results[i].step, high);
    EXPECT_EQ(results[i].smoothstep, high);
  }
}

TEST(Direct3d, NoiseIsSmoothBoundedAndVaried) {
  SKIP_WITHOUT_DOUBLES();
  float lowest = 0, highest = 0, previous = 0;
  for (const RealResults& result : realResultsOf(sixtyFourths())) {
    ASSERT_NEAR(result.noise, previous, 0.1);
    previous = result.noise;
    lowest = std::min(lowest, result.noise);
    highest = std::max(highest, result.noise);
  }
  EXPECT_TRUE(lowest >= -1 && lowest < -0.5 && highest > 0.5 && highest <= 1) << lowest << " to " << highest;
  for (const RealResults& result : realResultsOf({-3e38f, -3e9f, -1e-30f, 7, 4194304.5f, 3e9f, 3e38f}))
    EXPECT_LE(std::fabs(result.noise), 1);
}

} // namespace
