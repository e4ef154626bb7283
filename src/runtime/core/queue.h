#pragma once

#include "runtime/core/queue_lock.h"
#include "runtime/device/device.h"
#include "runtime/support/counted.h"
#include "runtime/trace/trace.h"

struct reamp_queue {};

namespace reamp::runtime {

class Accelerator;

/// An accelerator_view. Its stream starts with the first command, so that merely looking at a device's
/// default view costs no driver context.
class Queue final : public reamp_queue, public Counted<Queue> {
public:
  Queue(Accelerator& accelerator, reamp_queuing_mode mode, bool isTimeoutDisabled = false,
        std::shared_ptr<void> hold = nullptr)
      : accelerator_(accelerator), mode_(mode), isTimeoutDisabled_(isTimeoutDisabled),
        hold_(std::move(hold)) {}
  ~Queue();

  Accelerator& accelerator() const { return accelerator_; }
  reamp_queuing_mode mode() const { return mode_; }
  bool isTimeoutDisabled() const { return isTimeoutDisabled_; }

  /// d3d_access_lock.
  const QueueLock& accessLock() const { return accessLock_; }
  void lock();
  bool tryLock();
  void unlock();

  Stream& stream() {
    Stream* stream = stream_.load(std::memory_order_acquire);
    return stream ? *stream : start();
  }

  /// Gives the stream a command that belongs in the trace.
  void run(const auto& describe, const auto& command) {
    Stream& own = stream();
    if (Queue* other = batching_.load(std::memory_order_relaxed);
        other != this && (other || batchesCommands()))
      takeTurn();
    if (trace::isOn())
      trace::runTimed(device(), &own, describe(), [&] { command(own); });
    else
      command(own);
  }

  /// To be called after each command.
  void submitted() {
    if (mode_ == REAMP_QUEUING_IMMEDIATE)
      flush();
  }

  void flush();
  void finish();
  std::shared_ptr<Fence> mark();

private:
  Stream& start();
  bool batchesCommands() const { return device().batchesCommands; }
  /// Starts what the queue before it has batched, which would otherwise lie idle while this one works.
  void takeTurn();
  void startOthersBatch();
  const DeviceInfo& device() const;

  /// The latest to get a command, if it batches them.
  static inline std::atomic<Queue*> batching_{nullptr}; // NOLINT(readability-identifier-naming)

  Accelerator& accelerator_;
  reamp_queuing_mode mode_;
  bool isTimeoutDisabled_;
  std::shared_ptr<void> hold_; ///< Of a Device::Lease.
  QueueLock accessLock_;
  std::atomic<Stream*> stream_{nullptr};
};

} // namespace reamp::runtime
