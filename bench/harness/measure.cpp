#include "measure.h"

#include <algorithm>
#include <chrono>

namespace bench {
namespace {

/// Long enough to hide the cost of the wait, and to outlast the spinning of another contender's threads.
constexpr double kBatchSeconds = 0.02;

double timeBatch(const Run& run, int launches) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < launches; ++i)
    run.launch();
  run.wait();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

int chooseBatchSize(const Run& run) {
  int launches = 1;
  while (timeBatch(run, launches) < kBatchSeconds)
    launches *= 2;
  return launches;
}

Timing summarise(std::vector<double> samples) {
  std::ranges::sort(samples);
  const size_t count = samples.size();
  const double median = (samples[(count - 1) / 2] + samples[count / 2]) / 2;
  return {median, (samples[count * 3 / 4] - samples[count / 4]) / median};
}

} // namespace

std::vector<Timing> measureInTurns(std::span<const Run> runs, int repeats) {
  std::vector<int> batchSizes(runs.size());
  std::ranges::transform(runs, batchSizes.begin(), chooseBatchSize);

  std::vector<std::vector<double>> samples(runs.size());
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (size_t i = 0; i < runs.size(); ++i) {
      timeBatch(runs[i], batchSizes[i]); // warms up after the other's turn
      samples[i].push_back(timeBatch(runs[i], batchSizes[i]) / batchSizes[i]);
    }
  }

  std::vector<Timing> timings(runs.size());
  std::ranges::transform(samples, timings.begin(), summarise);
  return timings;
}

} // namespace bench
