// Sums a million numbers. Each tile folds its share into one, and the passes repeat until one is left.
// The partial sums stay on the device.
#include <amp.h>

#include <cstdio>
#include <numeric>
#include <vector>

using namespace concurrency;

const int kTile = 256;

array_view<const int> sumEachTile(array_view<const int> values) {
  const int count = values.extent[0];
  const tiled_extent<kTile> domain = values.extent.tile<kTile>().pad();
  const array_view<int> sums(domain[0] / kTile);

  parallel_for_each(
      domain, [=](tiled_index<kTile> t) restrict(amp) {
        tile_static int partial[kTile];
        const int thread = t.local[0];
        partial[thread] = t.global[0] < count ? values[t.global] : 0;
        t.barrier.wait();

        for (int stride = kTile / 2; stride > 0; stride /= 2) {
          if (thread < stride)
            partial[thread] += partial[thread + stride];
          t.barrier.wait();
        }
        if (thread == 0)
          sums[t.tile] = partial[0];
      });
  return sums;
}

int main() try {
  const int count = 1000000;
  std::vector<int> numbers(count);
  for (int i = 0; i < count; ++i)
    numbers[i] = i % 1000;

  array_view<const int> remaining(count, numbers);
  while (remaining.extent[0] > 1)
    remaining = sumEachTile(remaining);

  const int sum = remaining[0];
  const bool correct = sum == std::accumulate(numbers.begin(), numbers.end(), 0);
  std::printf("Sum of %d numbers, %d: %s\n", count, sum, correct ? "correct" : "WRONG");
  return correct ? 0 : 1;
} catch (const runtime_exception& error) {
  std::fprintf(stderr, "reduction: %s\n", error.what());
  return 1;
}
