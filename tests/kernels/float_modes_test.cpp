// Solvers choose a rounding mode, unmask traps and test flags on the host. A kernel has no part in that.
#include "kernel_checks.h"
#include "support/float_modes.h"

#include <cfenv>
#include <cfloat>
#include <cmath>

using namespace concurrency;

namespace {

/// Enough for every core to take a share.
const int kMany = 1 << 20;

/// `a * b` from each of many threads, while the host has `modes` flipped.
std::vector<float> products(float a, float b, unsigned modes) {
  const FloatModes flipped(modes);
  const unsigned before = FloatModes::read();
  std::vector<float> results(kMany, a);
  const array_view<float> view(kMany, results);
  parallel_for_each(view.extent, [=](concurrency::index<1> i) restrict(amp) { view[i] *= b; });
  view.synchronize();
  EXPECT_EQ(FloatModes::read(), before);
  return results;
}

void expectAll(const std::vector<float>& actual, float expected) {
  expectEqual(actual, std::vector<float>(kMany, expected));
}

// It comes first, so that the driver also starts and compiles under the traps.
TEST(HostsFloatModes, TrapsDoNotFireInKernels) {
  expectAll(products(FLT_MAX, 4, FloatModes::kTrapInvalidZeroAndOverflow), INFINITY);
  EXPECT_TRUE(std::isnan(products(INFINITY, 0, FloatModes::kTrapInvalidZeroAndOverflow).back()));
}

TEST(HostsFloatModes, KernelsRoundToTheNearest) {
  // The product lies three quarters of the way from one float to the next.
  const float a = 1 + 0x1p-12f, b = 1 + 0x3p-13f;
  expectAll(products(a, b, FloatModes::kRoundDown), 1 + 0x5p-13f + 0x1p-23f);
}

TEST(HostsFloatModes, KernelsRaiseNoFlags) {
  std::feclearexcept(FE_ALL_EXCEPT);
  const std::vector<float> results = products(FLT_MAX, 4, 0);
  EXPECT_EQ(std::fetestexcept(FE_OVERFLOW | FE_INVALID | FE_DIVBYZERO), 0);
  expectAll(results, INFINITY);
}

TEST(HostsFloatModes, EveryCoreFlushesAsTheLaunchingThreadDoes) {
  const std::wstring path = accelerator().device_path;
  if (path != accelerator::direct3d_warp && path != accelerator::direct3d_ref)
    GTEST_SKIP() << "the driver decides whether this device flushes";
  for (int round = 0; round < 3; ++round) {
    expectAll(products(FLT_MIN, 0.5f, 0), 0x1p-127f);
    expectAll(products(FLT_MIN, 0.5f, FloatModes::kFlush), 0);
  }
}

} // namespace
