#pragma once

#include "runtime/device/device.h"

namespace reamp::runtime {

/// The device that runs vectorised kernels on all of the host's cores, in the host's own memory.
DeviceList openSimd();

} // namespace reamp::runtime
