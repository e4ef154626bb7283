#pragma once

#include "runtime/support/error.h"

#include <atomic>

namespace reamp::runtime {

/// The lock of d3d_access_lock. Commands do not take it, which would cost each of them two atomic operations.
/// They only wait until it is free, so one that has begun counts as earlier than the lock.
class QueueLock {
public:
  /// The holder's own commands pass.
  void awaitTurn() const {
    for (const void* holder = holder_.load(); holder && holder != thisThread(); holder = holder_.load())
      holder_.wait(holder);
  }

  bool tryLock() {
    const void* nobody = nullptr;
    return holder_.compare_exchange_strong(nobody, thisThread());
  }

  void lock() {
    if (holder_ == thisThread())
      fail(REAMP_FAILED, "d3d_access_lock: this thread holds the accelerator_view's lock already");
    while (!tryLock())
      awaitTurn();
  }

  void unlock() {
    if (!holder_.exchange(nullptr))
      fail(REAMP_FAILED, "d3d_access_unlock: the accelerator_view is not locked");
    holder_.notify_all();
  }

private:
  static const void* thisThread() {
    thread_local char token;
    return &token;
  }

  std::atomic<const void*> holder_{nullptr};
};

} // namespace reamp::runtime
