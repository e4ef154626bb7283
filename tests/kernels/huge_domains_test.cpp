// The largest domains: 2^32 - 1 points, which overflow an int, a rounded-up unsigned and a GPU's grid.
#include "kernel_checks.h"

#include <cstdlib>

using namespace concurrency;

namespace {

const unsigned kPoints = 0xFFFFFFFF;
const unsigned kSamples = 1 << 20;
const unsigned kEnds = 4096;

/// An odd factor permutes the points, so the lowest products are a sample that is spread over all of them.
const unsigned kSpread = 2654435761u;

class HugeDomains : public testing::Test {
  void SetUp() override {
    const char* emulator = std::getenv("REAMP_TEST_EMULATOR");
    if (emulator && std::strstr(emulator, "qemu"))
      GTEST_SKIP() << "billions of threads are too many for an emulated processor";
  }
};

/// Counts the visits of the sample, of the points at both ends, and of any point outside.
template <int Rank>
void expectEachSampledPointOnce(const extent<Rank>& size) {
  Words sampleCounts(kSamples), endCounts(2 * kEnds), strayCount(1);
  const array_view<unsigned> samples(sampleCounts), ends(endCounts), strays(strayCount);
  parallel_for_each(
      size, [=](index<Rank> i) restrict(amp) {
        unsigned linear = 0;
        for (int d = 0; d < Rank; ++d)
          linear = linear * size[d] + i[d];
        if (linear * kSpread < kSamples)
          atomic_fetch_inc(&samples[linear * kSpread]);
        if (linear + kEnds < 2 * kEnds)
          atomic_fetch_inc(&ends[linear + kEnds]);
        if (!size.contains(i))
          atomic_fetch_inc(&strays[0]);
      });
  // Point number kPoints is the one that does not exist.
  expectEach(contents(samples), [](unsigned i) { return i != kPoints * kSpread; });
  expectEach(contents(ends), [](unsigned i) { return i != kPoints + kEnds; });
  EXPECT_EQ(strays[0], 0u);
}

bool isSoftwareGpu() {
  const accelerator device;
  return device.is_emulated &&
         (device.device_path.rfind(L"vulkan:", 0) == 0 || device.device_path.rfind(L"d3d11:", 0) == 0);
}

TEST_F(HugeDomains, Of65537x65535) {
  expectEachSampledPointOnce(extent<2>(65537, 65535));
}

TEST_F(HugeDomains, Of286331153x5x3) {
  if (isSoftwareGpu())
    GTEST_SKIP() << "a GPU in software needs minutes for this";
  expectEachSampledPointOnce(extent<3>(286331153, 5, 3));
}

TEST_F(HugeDomains, Of3x5x286331153) {
  if (isSoftwareGpu())
    GTEST_SKIP() << "a GPU in software needs minutes for this";
  expectEachSampledPointOnce(extent<3>(3, 5, 286331153));
}

TEST_F(HugeDomains, OfIntMaxInOneDimension) {
  const int size = 0x7FFFFFFF;
  Words counts(2 * kEnds);
  const array_view<unsigned> last(counts);
  parallel_for_each(
      extent<1>(size), [=](index<1> i) restrict(amp) {
        const unsigned place = i[0] - (size - kEnds);
        if (place < 2 * kEnds)
          atomic_fetch_inc(&last[place]);
      });
  expectEach(contents(last), [](unsigned i) { return i < kEnds; });
}

} // namespace
