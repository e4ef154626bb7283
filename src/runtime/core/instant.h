#pragma once

#include "runtime/core/queue.h"

#include <chrono>

namespace reamp::runtime {

/// A point in a queue, and the time at which its device gets there.
class Instant {
public:
  Instant(Queue& queue, bool readsClock);

  Accelerator& accelerator() const { return queue_->accelerator(); }

  /// As Fence::wait.
  bool wait(uint64_t nanoseconds) const;
  /// Holds back the later commands of another queue.
  void precede(Queue& other) const;
  /// In nanoseconds. Both belong to one device, have read the clock, and have been reached.
  int64_t since(const Instant& earlier) const;

private:
  Ref<Queue> queue_;
  std::shared_ptr<Timestamp> stamp_;
  std::shared_ptr<Fence> fence_;
  std::chrono::steady_clock::time_point onHost_; ///< For a device without a clock.
};

} // namespace reamp::runtime
