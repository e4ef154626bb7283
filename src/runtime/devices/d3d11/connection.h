#pragma once

#include "runtime/devices/d3d11/downloads.h"
#include "runtime/devices/d3d11/launcher.h"

namespace reamp::runtime::d3d11 {

/// All that Reamp keeps for one ID3D11Device. Views, buffers and fences share it, so the last of them
/// releases a device of the program's.
struct Connection {
  Connection(Com<ID3D11Device> device, const Description& description)
      : context(std::move(device), description) {}

  Context context;
  Launcher launcher{context};
  Downloads downloads{context};
  Clock clock{context};
};

class DeviceBuffer final : public Buffer {
public:
  DeviceBuffer(const std::shared_ptr<Connection>& connection, auto sizeOrBuffer)
      : connection(connection), raw(connection->context, std::move(sizeOrBuffer)) {}

  static const RawBuffer& rawOf(const Buffer& buffer) { return static_cast<const DeviceBuffer&>(buffer).raw; }

  const std::shared_ptr<Connection> connection;
  const RawBuffer raw;
};

} // namespace reamp::runtime::d3d11
