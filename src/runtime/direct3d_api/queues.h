#pragma once

#include "runtime/api/boundary.h"
#include "runtime/core/source.h"
#include "runtime/devices/d3d11/d3d11_device.h"
#include "runtime/devices/d3d11/texture.h"

namespace reamp::runtime {

/// Throws unless the queue is one of Direct3D.
inline std::shared_ptr<d3d11::Connection> connectionOf(reamp_queue* queue, const char* function) {
  std::shared_ptr connection =
      d3d11::D3d11Device::of(required<Queue>(queue, "queue").accelerator().device(), function).connection();
  connection->context.noteSharing();
  return connection;
}

} // namespace reamp::runtime
