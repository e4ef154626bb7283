#pragma once

#include "runtime/devices/vulkan/api.h"

#include <vector>

namespace reamp::runtime::vulkan {

/// Vulkan lets a driver drop infinities, NaNs, the sign of zero and denormals, unless the module asks for
/// them, and a module may ask only for what the device has. This adds those requests to a module.
void requestFloatControls(std::vector<uint32_t>& module,
                          const VkPhysicalDeviceFloatControlsProperties& device, bool usesDouble);

} // namespace reamp::runtime::vulkan
