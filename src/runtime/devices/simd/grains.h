#pragma once

#include "runtime/devices/simd/counter_copies.h"

#include <array>

namespace reamp::runtime {

/// A launch as a row-major sequence of grains, which are tiles or small blocks of points.
class Grains {
public:
  Grains(const Launch& launch, CounterCopies& counters);

  const HostProgram& program() const { return static_cast<const HostProgram&>(launch_.program); }

  // 2^31 tiles along each of three axes would overflow, and the core refuses that.
  uint64_t count() const { return counts_[0] * counts_[1] * counts_[2]; }

  /// Of one grain, in instructions of a kernel's thread. 0 if unknown.
  uint64_t cost() const;

  void runAll() const { run(whole_); }
  void operator()(uint64_t begin, uint64_t end) const;

private:
  void run(const image::Box& box) const;
  void runAroundInterior(image::Box box) const;

  const Launch& launch_;
  CounterCopies& counters_;
  const HostProgram* fast_;
  image::Box whole_;
  std::array<uint32_t, 3> shape_{1, 1, 1};
  std::array<uint64_t, 3> counts_{};
};

} // namespace reamp::runtime
