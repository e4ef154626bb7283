#pragma once

#include "runtime/device/device.h"

struct ID3D11Device;

namespace reamp::runtime::d3d11 {

/// One for each adapter of DXGI that has feature level 11_0, real GPUs first. Only Windows has it.
DeviceList openDevices();

/// The DeviceInfo::hardwareId of its adapter.
std::string hardwareIdOf(ID3D11Device& device);

} // namespace reamp::runtime::d3d11
