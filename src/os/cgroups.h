#pragma once

#include <optional>
#include <string>

namespace reamp::os {

/// The tightest CPU quota of the process's control groups (v1 and v2) and their ancestors, in CPUs, rounded
/// up. `root` is put before every path that is read.
std::optional<unsigned> cgroupCpuLimit(const std::string& root = "");

} // namespace reamp::os
