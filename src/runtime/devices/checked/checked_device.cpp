#include "runtime/devices/checked/checked_device.h"

#include "runtime/device/host_device.h"

namespace reamp::runtime {

DeviceList openChecked() {
  DeviceInfo info;
  info.path = "checked";
  info.ampPath = "direct3d\\ref";
  info.description = "Reamp checked CPU (one thread, separate memory)";
  info.targets = {image::Target::Checked};
  DeviceList devices;
  devices.push_back(std::make_unique<HostDevice>(std::move(info)));
  return devices;
}

} // namespace reamp::runtime
