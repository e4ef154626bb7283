#include "on_device.h"
#include "support/doubles.h"
#include "support/float_modes.h"

#include <cmath>

namespace {

constexpr int kPoints = 200;

template <class T>
T pointAt(int i) {
  return static_cast<T>(i + 1) / 203;
}

// clang-format off
#define FUNCTIONS(F) \
  F(sin(x * 50)) F(cos(x)) F(tan(x)) F(asin(x)) F(atan2(x, x - 1)) F(exp(x * 20)) F(log(x)) F(log10(x)) F(pow(x, x * 7)) \
  F(sqrt(x)) F(cbrt(-x)) F(tanh(x)) F(erfc(x)) F(fmod(x * 64, T(0.75))) F(floor(x * -9)) F(rint(x * 8)) F(hypot(x, x + 2)) \
  F(fabs(x - 2)) F(fmax(x, T(0.5))) F(expm1(x)) F(ldexp(x, 5))
// clang-format on

template <class T>
__host__ __device__ int evaluate(T x, T* results) {
  int count = 0;
#define STORE(expression) results[count++] = expression;
  FUNCTIONS(STORE)
  return count;
}

constexpr int kFunctions = 21;

template <class T>
__global__ void evaluateAll(const T* points, T* results) {
  evaluate(points[globalIndex()], results + kFunctions * globalIndex());
}

template <class T>
void expectMath(double tolerance) {
  OnDevice<T> points(tabulated<T>(kPoints, pointAt<T>)), results(kPoints * kFunctions);
  evaluateAll<T><<<kPoints / 50, 50>>>(points, results);
  const std::vector<T> found = results.values();
  for (int i = 0; i < kPoints; ++i) {
    T expected[kFunctions];
    ASSERT_EQ(evaluate(pointAt<T>(i), expected), kFunctions);
    for (int function = 0; function < kFunctions; ++function)
      ASSERT_NEAR(found[i * kFunctions + function], expected[function],
                  tolerance * std::abs(expected[function]))
          << "function " << function << " at " << pointAt<T>(i);
  }
}

TEST(Math, FloatsAgreeWithTheHost) {
  expectMath<float>(2e-6);
}

TEST(Math, DoublesAgreeWithTheHost) {
  SKIP_WITHOUT_DOUBLES();
  expectMath<double>(4e-15);
}

__global__ void useReals(float x, float* out) {
  float sine = 0, cosine = 0;
  sincosf(x, &sine, &cosine);
  const float all[] = {__expf(x),
                       __logf(x),
                       __sinf(x),
                       __powf(x, 3),
                       __fdividef(1, x),
                       rsqrtf(x),
                       __saturatef(x * 4),
                       sine,
                       cosine,
                       sinpif(x),
                       normcdff(x),
                       static_cast<float>(erfc(1.0 * x)),
                       min(x, 0.25f),
                       __fmaf_rn(x, x, 1),
                       __int_as_float(__float_as_int(x) + (1 << 23))};
  memcpy(out, all, sizeof all);
}

TEST(Math, IntrinsicsOfReals) {
  SKIP_WITHOUT_DOUBLES();
  const std::vector<double> expected{std::exp(0.5),
                                     std::log(0.5),
                                     std::sin(0.5),
                                     0.125,
                                     2,
                                     std::sqrt(2),
                                     1,
                                     std::sin(0.5),
                                     std::cos(0.5),
                                     1,
                                     0.691462461,
                                     std::erfc(0.5),
                                     0.25,
                                     1.25,
                                     1};
  OnDevice<float> out(expected.size());
  useReals<<<1, 1>>>(0.5f, out);
  const std::vector<float> found = out.values();
  for (size_t i = 0; i < expected.size(); ++i)
    EXPECT_NEAR(found[i], expected[i], 1e-4) << i;
}

__global__ void useIntegers(unsigned x, float real, long long* out) {
  const long long all[] = {__popc(x),
                           __clz(x),
                           __ffs(x),
                           __brev(x),
                           __umulhi(x, x),
                           __mul24(x, -3),
                           __byte_perm(x, 0xaabbccdd, 0x7140),
                           __popcll(x * 0x100000001ULL),
                           __sad(x, 3, 1),
                           __float2int_rn(real),
                           __float2int_ru(real),
                           __float2int_rd(-real),
                           max(-5, static_cast<int>(x)),
                           abs(-static_cast<int>(x))};
  memcpy(out, all, sizeof all);
}

TEST(Math, IntrinsicsOfIntegers) {
  OnDevice<long long> out(14);
  useIntegers<<<1, 1>>>(0x123450, 2.5f, out);
  EXPECT_EQ(out.values(),
            (std::vector<long long>{7, 11, 5, 0x0a2c4800, 0x123450LL * 0x123450 >> 32, -3 * 0x123450,
                                    0xaa34dd50, 14, 0x123450 - 2, 2, 3, -3, 0x123450, 0x123450}));
}

__global__ void multiply(float* values, float factor) {
  values[globalIndex()] *= factor;
}

TEST(Math, IgnoresTheHostsRoundingAndTraps) {
  const OnDevice<float> values(std::vector<float>{1 + 0x1p-12f, 0x1.fffp127f});
  {
    const FloatModes modes(FloatModes::kRoundDown | FloatModes::kTrapInvalidZeroAndOverflow);
    multiply<<<1, 2>>>(values, 1 + 0x3p-13f);
    EXPECT_CUDA(cudaDeviceSynchronize());
  }
  EXPECT_EQ(values.values(), (std::vector<float>{1 + 0x5p-13f + 0x1p-23f, INFINITY}));
}

} // namespace
