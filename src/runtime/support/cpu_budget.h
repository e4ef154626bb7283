// How many threads this process can really keep busy. In a container that is often far fewer than the
// machine has, and more would only be throttled.
#pragma once

#include <optional>
#include <string>

namespace reamp::runtime {

/// The tightest CPU quota of the process's control groups (v1 and v2) and their ancestors, in CPUs, rounded
/// up. `root` is put before every path that is read.
std::optional<unsigned> cgroupCpuLimit(const std::string& root = "");

/// REAMP_THREADS, or else the CPUs of the affinity mask within the quota.
unsigned usableThreads();

} // namespace reamp::runtime
