// A GPU that fails the operation of a chosen number, and counts what the runtime has not given back.
#pragma once

#include "runtime/device/device.h"

namespace reamp::test {

struct Faults {
  /// The operations that will still succeed. From then on all fail, until this is set again.
  int64_t countdown = INT64_MAX;
  bool losesDevice = false;

  std::string firstFailure;
  reamp_status status = REAMP_OK;
  int liveObjects = 0;
  int flushes = 0;
};

/// It runs the kernels' code for SSE2. A command that fails leaves a part of its work done.
std::unique_ptr<runtime::Device> makeFaultyDevice(Faults& faults);

} // namespace reamp::test
