#pragma once

#include "runtime/device/installed_drivers.h"

namespace reamp::runtime::vulkan {

/// The devices of every driver that `loader` finds, real GPUs first.
Survey openDevices(const char* loader);

} // namespace reamp::runtime::vulkan
