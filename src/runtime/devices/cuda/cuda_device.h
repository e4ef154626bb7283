#pragma once

#include "runtime/device/device.h"

namespace reamp::runtime::cuda {

/// NVIDIA's GPUs, through the driver in `library`.
DeviceList openDevices(const char* library);

} // namespace reamp::runtime::cuda
