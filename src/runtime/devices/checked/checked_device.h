#pragma once

#include "runtime/device/device.h"

namespace reamp::runtime {

/// The device that finds a kernel's faults. It runs one thread at a time, on the calling thread, and keeps
/// its own copy of all data as a GPU does, so a missing `synchronize` shows on a machine without one.
DeviceList openChecked();

} // namespace reamp::runtime
