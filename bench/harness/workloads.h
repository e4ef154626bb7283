// The problems, with their checks.
#pragma once

#include "peer.h"

#include <cstdint>
#include <span>

namespace bench {

enum class Venue { Cpu, Gpu };

struct Workload {
  const char* kernel; ///< The name under which the contenders register it.
  int sizeOnCpu;      ///< 0 if it does not run there.
  int sizeOnGpu;
  int rank;
  Problem (*make)(int size);
  bool (*isCorrect)(const Problem& problem, const Bytes& result, uint64_t launches);
  bool accumulates = false; ///< Whether the result depends on the number of launches.
};

/// Every contender has these.
std::span<const Workload> kernelWorkloads();

/// These measure the runtime and the algorithms, and only the contenders that have them take part.
std::span<const Workload> runtimeWorkloads();

} // namespace bench
