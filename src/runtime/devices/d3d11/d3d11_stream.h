#pragma once

#include "runtime/devices/d3d11/d3d11_device.h"

namespace reamp::runtime::d3d11 {

std::unique_ptr<Stream> createStream(D3d11Device& device);

} // namespace reamp::runtime::d3d11
