#pragma once

#include "runtime/device/device.h"

namespace reamp::runtime {

/// Every driver of this build, best first.
std::vector<Driver> builtInDrivers();

} // namespace reamp::runtime
