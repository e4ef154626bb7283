// fast_math and the direct3d intrinsics against plain C++.
#include "math_check.h"

#include <algorithm>
#include <bitset>
#include <climits>

using namespace concurrency;

namespace {

// Relative above `floor`, and absolute below it.
struct ErrorAbove {
  float floor;

  long double operator()(float got, float expected) const {
    if (!std::isfinite(got) || !std::isfinite(expected))
      return ulpsApart(got, expected) == 0 ? 0 : HUGE_VALL;
    return std::fabs(got - expected) / std::max(std::fabs(expected), floor);
  }
};

#define CASE(name, bound, floor, low, high, kernel, ...)                                                     \
  TEST(FastMath, name) {                                                                                     \
    const auto function = [](float x, [[maybe_unused]] float y) restrict(amp) {                              \
      return kernel;                                                                                         \
    };                                                                                                       \
    const auto reference = [](float first, float second) -> long double {                                    \
      [[maybe_unused]] const double x = first, y = second;                                                   \
      return __VA_ARGS__;                                                                                    \
    };                                                                                                       \
    expectWithin<float>(bound, evaluate(samplesIn<float>({low, high}, {-8, 8}), function), reference,        \
                        ErrorAbove{floor});                                                                  \
  }
#define LIKE_HOST(name, bound, floor, low, high, arguments)                                                  \
  CASE(name, bound, floor, low, high, fast_math::name##f arguments, fast_math::name arguments)

float sineMinusCosine(float x) restrict(amp) {
  float sine, cosine;
  fast_math::sincos(x, &sine, &cosine);
  return sine - cosine;
}

double smoothstepOf(double x) {
  const double t = std::clamp((x + 1) / 4, 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

// clang-format off
LIKE_HOST(sin,   2e-5, 1, -100,  100,  (x))
LIKE_HOST(cos,   2e-5, 1, -100,  100,  (x))
LIKE_HOST(tan,   2e-5, 1, -1.4,  1.4,  (x))
LIKE_HOST(exp,   1e-5, 0, -80,   80,   (x))
LIKE_HOST(exp2,  1e-6, 0, -120,  120,  (x))
LIKE_HOST(log,   1e-6, 1, 0.001, 100,  (x))
LIKE_HOST(log2,  1e-6, 1, 0.001, 100,  (x))
LIKE_HOST(log10, 1e-6, 1, 0.001, 100,  (x))
LIKE_HOST(sqrt,  1e-6, 0, 0.001, 100,  (x))
LIKE_HOST(pow,   2e-5, 0, 0.01,  50,   (x, y))
LIKE_HOST(sinh,  3e-6, 0, -4,    4,    (x))
LIKE_HOST(cosh,  3e-6, 0, -4,    4,    (x))
LIKE_HOST(tanh,  3e-6, 0, -2,    2,    (x))
LIKE_HOST(atan2, 1e-6, 0, -8,    8,    (x, y))
LIKE_HOST(fmod,  0,    1, -100,  100,  (x, y))
LIKE_HOST(round, 0,    1, -100,  100,  (x))

CASE(rsqrt,        1e-6, 0, 0.001, 100,  fast_math::rsqrt(x),                     1 / std::sqrt(x))
CASE(sincos,       4e-5, 1, -100,  100,  sineMinusCosine(x),                      std::sin(x) - std::cos(x))
CASE(NearZero,     1e-6, 0, -1e-6, 1e-6, fast_math::sinh(x) + fast_math::tanh(x), 2 * x)
CASE(NegativeBase, 2e-5, 0, -9,    -0.1, fast_math::pow(x, fast_math::floor(y)),  std::pow(x, std::floor(y)))
CASE(ExactSquare,  0,    0, 1,     100,  fast_math::pow(x, 2),                    x * x)
CASE(saturate,     0,    1, -2,    2,    direct3d::saturate(x),                   std::clamp(x, 0.0, 1.0))
CASE(step,         0,    1, -8,    8,    direct3d::step(y, x),                    x >= y)
CASE(smoothstep,   1e-6, 1, -2,    4,    direct3d::smoothstep(-1, 3, x),          smoothstepOf(x))
CASE(radians,      1e-6, 0, 1,     720,  direct3d::radians(x),                    x * M_PI / 180)
CASE(mad,          1e-6, 9, 1,     8,    direct3d::mad(x, y, direct3d::rcp(x)),   x * y + 1 / x)
// clang-format on

TEST(FastMath, PowHasTheSpecialCasesOfC) {
  Samples<float> samples;
  for (float x : {0.0f, -0.0f, 1.0f, -1.0f, 0.5f, -2.0f, INFINITY, -INFINITY, NAN})
    for (float y : {0.0f, 1.0f, -1.0f, 2.0f, 3.0f, -4.0f, 0.5f, -0.5f, 1e10f, INFINITY, -INFINITY, NAN})
      samples.push_back({x, y, 0});
  const auto power = [](float x, float y) restrict(amp) {
    return fast_math::pow(x, y);
  };
  const auto reference = [](float x, float y) -> long double { return std::pow(x, y); };
  expectWithin<float>(1e-5, evaluate(samples, power), reference, ErrorAbove{1e-30f});
}

// One spelling must find the host's function on the host, and ours in a kernel.
float unqualifiedCalls(float x) restrict(cpu, amp) {
  using namespace std;
  using namespace concurrency::fast_math;
  return sqrt(x) + fabsf(-x) + pow(x, 2.0f) + floor(x);
}

TEST(FastMath, WorksUnqualifiedOnBothSides) {
  EXPECT_FLOAT_EQ(unqualifiedCalls(4), 26);
  const auto function = [](float x, float) restrict(amp) {
    return unqualifiedCalls(x);
  };
  EXPECT_FLOAT_EQ(evaluate<float>({{4, 0, 0}}, function)[0].result, 26);
}

TEST(Direct3d, NoiseIsSmoothBoundedAndVaried) {
  const auto noise = [](float x, float) restrict(amp) {
    return direct3d::noise(x);
  };
  Samples<float> samples;
  for (int i = -3200; i < 3200; ++i)
    samples.push_back({static_cast<float>(i) / 64, 0, 0});
  float lowest = 0, highest = 0, previous = 0;
  for (const Sample<float>& sample : evaluate(samples, noise)) {
    ASSERT_NEAR(sample.result, previous, 0.1) << "at " << sample.x;
    previous = sample.result;
    lowest = std::min(lowest, sample.result);
    highest = std::max(highest, sample.result);
  }
  EXPECT_TRUE(lowest >= -1 && lowest < -0.5 && highest > 0.5 && highest <= 1) << lowest << " to " << highest;
}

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
          static_cast<int>(x * 3LL + 7)};
}

TEST(Direct3d, IntegerFunctions) {
  const std::vector<int> inputs = {0, 1, -1, 2, -2, 6, 0x00F0F000, -0x10000, 123456789, INT_MAX, INT_MIN};
  const array_view<const int> in(inputs);
  const array_view<int, 2> out(in.extent[0], 12);
  parallel_for_each(
      in.extent, [=](index<1> i) restrict(amp) {
        using namespace concurrency::direct3d;
        const int x = in[i];
        const int results[] = {abs(x),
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
                               mad(x, 3, 7)};
        for (int k = 0; k < 12; ++k)
          out(i[0], k) = results[k];
      });
  for (int i = 0; i < in.extent[0]; ++i)
    EXPECT_EQ(std::vector<int>(&out(i, 0), &out(i, 0) + 12), integerResultsOf(inputs[i])) << inputs[i];
}

} // namespace
