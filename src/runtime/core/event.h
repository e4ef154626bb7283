#pragma once

#include "runtime/core/pending_uses.h"

#include <exception>
#include <mutex>

struct reamp_event {};

namespace reamp::runtime {

/// A completion_future: the end of one operation, which may span several queues.
class Event final : public reamp_event, public Counted<Event> {
public:
  explicit Event(Fences fences) : fences_(std::move(fences)) {}

  /// Whether the operation has ended, well or badly, within the time.
  bool wait(uint64_t nanoseconds) noexcept;

  /// Waits, and throws the operation's error.
  void get();

  /// Calls back on a thread of its own. Programs block in one callback until another has run, to any depth,
  /// so neither a fixed pool nor a driver's callback thread would do. The result ends after the callback.
  std::unique_ptr<Event> then(void (*callback)(void*), void* context);

private:
  const Fences fences_;
  std::atomic<bool> hasEnded_{false};
  std::mutex mutex_;
  std::exception_ptr failure_; ///< Constant once the event has ended.
};

} // namespace reamp::runtime
