#pragma once

#include "os/os.h"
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

  /// To be called once the driver has started. `drain` finishes all its work. This object must last for ever.
  void endAtExit(std::function<void()> drain);

private:
  friend struct ExitHandlers;

  std::string path_;
  uint32_t generation_ = forkGeneration();
  std::atomic<bool> hasEnded_{false};
  std::function<void()> drain_;
  DriverLife* older_ = nullptr;
};

} // namespace reamp::runtime
