#include "runtime/devices/simd/simd_device.h"

#include "runtime/devices/simd/grains.h"
#include "runtime/devices/simd/simd_level.h"
#include "runtime/support/environment.h"
#include "runtime/support/error.h"
#include "runtime/support/thread_pool.h"

#include <algorithm>
#include <chrono>

namespace reamp::runtime {
namespace {

using Clock = std::chrono::steady_clock;

// Costs are in instructions of one kernel thread, of which a core does some tens a nanosecond.
constexpr uint64_t kLeastCostPerChunk = 100'000;
constexpr uint64_t kLeastCostPerThread = 100'000;
constexpr std::chrono::microseconds kBrief{10};

void runWithKnownCost(const Grains& grains, uint64_t cost) {
  uint64_t total = 0;
  if (__builtin_mul_overflow(grains.count(), cost, &total))
    total = UINT64_MAX;
  if (total < 2 * kLeastCostPerThread)
    return grains.runAll();
  ThreadPool::shared().run({.end = grains.count(),
                            .leastChunk = kLeastCostPerChunk / cost + 1,
                            .mostThreads = total / kLeastCostPerThread},
                           grains);
}

// A loop hides the cost, so go by the last launch. A small sample guards against a loop that has grown.
void runWithUnknownCost(const Grains& grains) {
  ThreadPool& pool = ThreadPool::shared();
  std::atomic<bool>& wasBrief = grains.program().wasBrief;
  Clock::time_point start = Clock::now();
  uint64_t sample = 0;
  if (wasBrief.load(std::memory_order_relaxed)) {
    sample = grains.count() / (uint64_t{8} * pool.threads()) + 1;
    grains(0, sample);
    if ((Clock::now() - start) * (grains.count() / sample) < 2 * kBrief)
      return grains(sample, grains.count());
  }
  pool.run({.begin = sample, .end = grains.count()}, grains);
  wasBrief.store(Clock::now() - start < kBrief, std::memory_order_relaxed);
}

class SimdDevice final : public HostDevice {
public:
  using HostDevice::HostDevice;

  void run(const Launch& launch) override {
    CounterCopies counters(launch);
    Grains grains(launch, counters);
    if (grains.count() == 1)
      grains.runAll();
    else if (uint64_t cost = grains.cost())
      runWithKnownCost(grains, cost);
    else
      runWithUnknownCost(grains);
    counters.merge();
  }
};

} // namespace

DeviceList openSimd() {
  DeviceInfo info;
  info.path = "simd";
  info.poolLimit = kHostPoolLimit;
  info.ampPath = "direct3d\\warp";
  info.targets = chooseSimdLevels(supportedSimdLevels(), environmentText("REAMP_SIMD_LEVEL"));
  info.worksInPlace = !environmentFlag("REAMP_SEPARATE_MEMORY");
  info.defaultCpuAccess = REAMP_ACCESS_READ_WRITE;
  unsigned threads = ThreadPool::shared().threads();
  info.description =
      concat("Reamp SIMD CPU (", image::targetName(info.targets.front()), ", ", threads,
             threads == 1 ? " thread" : " threads", info.worksInPlace ? ")" : ", separate memory)");
  DeviceList devices;
  devices.push_back(std::make_unique<SimdDevice>(std::move(info)));
  return devices;
}

} // namespace reamp::runtime
