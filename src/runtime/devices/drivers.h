#pragma once

#include "runtime/device/device.h"

namespace reamp::runtime {

/// Every driver of this build, best first.
std::vector<Driver> builtInDrivers();

/// Whether the machine has a device node through which a GPU could be reached.
bool hasGpuNode();

} // namespace reamp::runtime
