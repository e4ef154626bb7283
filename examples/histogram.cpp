// Counts the sums of three dice with atomics. Each tile counts in tile_static memory first, so that few
// threads contend for the shared bins.
#include <amp.h>

#include <cstdio>
#include <random>
#include <string>
#include <vector>

using namespace concurrency;

const int kTile = 256;
const int kBins = 19;

std::vector<unsigned> histogram(array_view<const int> samples) {
  std::vector<unsigned> counts(kBins);
  const array_view<unsigned> bins(kBins, counts);

  parallel_for_each(
      samples.extent.tile<kTile>().pad(), [=](tiled_index<kTile> t) restrict(amp) {
        tile_static unsigned tileBins[kBins];
        const int thread = t.local[0];
        if (thread < kBins)
          tileBins[thread] = 0;
        t.barrier.wait();

        if (samples.extent.contains(t.global))
          atomic_fetch_inc(&tileBins[samples[t.global]]);
        t.barrier.wait();

        if (thread < kBins)
          atomic_fetch_add(&bins[thread], tileBins[thread]);
      });
  bins.synchronize();
  return counts;
}

int main() try {
  const int rolls = 1000000;
  std::mt19937 random;
  std::vector<int> sums(rolls);
  std::vector<unsigned> expected(kBins);
  for (int& sum : sums) {
    for (int die = 0; die < 3; ++die)
      sum += static_cast<int>(random() % 6) + 1;
    ++expected[sum];
  }

  const std::vector<unsigned> counts = histogram(array_view<const int>(rolls, sums));

  const bool correct = counts == expected;
  for (int sum = 3; correct && sum < kBins; ++sum)
    std::printf("%2d %7u %s\n", sum, counts[sum], std::string(counts[sum] / 2500, '#').c_str());
  std::printf("Histogram of %d rolls: %s\n", rolls, correct ? "correct" : "WRONG");
  return correct ? 0 : 1;
} catch (const runtime_exception& error) {
  std::fprintf(stderr, "histogram: %s\n", error.what());
  return 1;
}
