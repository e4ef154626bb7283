#include "runtime/devices/simd/simd_device.h"

#include "runtime/device/host_device.h"
#include "runtime/devices/simd/simd_level.h"
#include "runtime/support/environment.h"
#include "runtime/support/error.h"
#include "runtime/support/thread_pool.h"

#include <algorithm>
#include <chrono>

namespace reamp::runtime {
namespace {

using Clock = std::chrono::steady_clock;

constexpr uint32_t kPointsPerGrain = 64;

// Costs are in instructions of one kernel thread, of which a core does some tens a nanosecond.
constexpr uint64_t kCostOfRow = 16 * 4;
constexpr uint64_t kLeastCostPerChunk = 32'000;
constexpr uint64_t kLeastCostPerThread = 100'000;
constexpr std::chrono::microseconds kBrief{10};

/// A launch as a row-major sequence of grains, which are tiles or short runs of points.
class Grains {
public:
  explicit Grains(const Launch& launch)
      : launch_(launch), whole_(wholeWork(launch)), width_(launch.image.isTiled() ? 1 : kPointsPerGrain),
        perRow_(launch.image.isTiled() ? whole_.end[0] : (whole_.end[0] - 1) / kPointsPerGrain + 1) {}

  const HostProgram& program() const { return static_cast<const HostProgram&>(launch_.program); }

  // 2^31 tiles along each of three axes would overflow, and the core refuses that.
  uint64_t count() const { return perRow_ * whole_.end[1] * whole_.end[2]; }

  /// 0 if unknown.
  uint64_t cost() const {
    const image::KernelImage& image = launch_.image;
    uint64_t threads = image.isTiled() ? uint64_t{image.tile[0]} * image.tile[1] * image.tile[2]
                                       : std::min(whole_.end[0], kPointsPerGrain);
    return image.threadCost == 0 ? 0 : threads * image.threadCost + kCostOfRow;
  }

  void runAll() const { program().run(launch_.arguments, whole_); }

  /// Covers the range with at most five boxes: parts of a row and of a plane at each end, and whole planes.
  void operator()(uint64_t begin, uint64_t end) const {
    const uint64_t height = whole_.end[1];
    while (begin < end) {
      uint64_t x = begin % perRow_;
      uint64_t y = begin / perRow_ % height;
      uint64_t z = begin / perRow_ / height;
      uint64_t left = end - begin;
      uint64_t columns = std::min(left, perRow_ - x);
      uint64_t rows = columns == perRow_ ? std::min(left / perRow_, height - y) : 1;
      uint64_t planes = columns == perRow_ && rows == height ? left / (perRow_ * height) : 1;
      image::CpuWork box = {
          {static_cast<uint32_t>(x * width_), static_cast<uint32_t>(y), static_cast<uint32_t>(z)},
          {static_cast<uint32_t>(std::min<uint64_t>((x + columns) * width_, whole_.end[0])),
           static_cast<uint32_t>(y + rows), static_cast<uint32_t>(z + planes)}};
      program().run(launch_.arguments, box);
      begin += columns * rows * planes;
    }
  }

private:
  const Launch& launch_;
  image::CpuWork whole_;
  uint64_t width_;
  uint64_t perRow_;
};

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
    Grains grains(launch);
    if (grains.count() == 1)
      grains.runAll();
    else if (uint64_t cost = grains.cost())
      runWithKnownCost(grains, cost);
    else
      runWithUnknownCost(grains);
  }
};

} // namespace

DeviceList openSimd() {
  DeviceInfo info;
  info.path = "simd";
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
