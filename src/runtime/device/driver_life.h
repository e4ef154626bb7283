#pragma once

#include "os/os.h"
#include "runtime/device/device.h"
#include "runtime/support/fork.h"

#include <atomic>
#include <functional>
#include <string>

namespace reamp::runtime {

/// Says whether a driver may still be called. In the child of a fork its threads are missing, and during exit
/// its static objects are destroyed before the program's older ones. OpenCL and Vulkan drivers hang or crash
/// then, instead of returning an error.
class DriverLife {
public:
  explicit DriverLife(std::string path) : path_(std::move(path)) {}

  bool isAlive() const {
    return generation_ == forkGeneration() && !hasEnded_ && !os::hasEndedOtherThreads();
  }
  /// Throws unless it is alive.
  void check() const;

  /// Gives the status back. After REAMP_DEVICE_REMOVED, new queues need a successor of the device.
  reamp_status note(reamp_status status) const {
    if (status == REAMP_DEVICE_REMOVED)
      isLost_ = true;
    return status;
  }
  /// For Device::connect: `own`, or after its loss the same GPU once more, from `makeSuccessor`.
  Device::Lease connect(Device& own, const std::function<std::unique_ptr<Device>()>& makeSuccessor);

  /// To be called once the driver has started. `drain` finishes all its work. This object must last for ever.
  void endAtExit(std::function<void()> drain);

private:
  friend struct ExitHandlers;

  std::string path_;
  uint32_t generation_ = forkGeneration();
  std::atomic<bool> hasEnded_{false};
  mutable std::atomic<bool> isLost_{false};
  std::once_flag succeeded_;
  std::unique_ptr<Device> successor_;
  std::function<void()> drain_;
  DriverLife* older_ = nullptr;
};

} // namespace reamp::runtime
