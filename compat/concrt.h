// The Concurrency Runtime's synchronisation, over the standard library's.
#pragma once

#include <reamp/detail/namespace.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace Concurrency {

const unsigned COOPERATIVE_TIMEOUT_INFINITE = static_cast<unsigned>(-1);
const std::size_t COOPERATIVE_WAIT_TIMEOUT = static_cast<std::size_t>(-1);

inline void wait(unsigned milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

// Once set, it stays so until it is reset.
class event {
public:
  static const unsigned timeout_infinite = COOPERATIVE_TIMEOUT_INFINITE;

  void set() {
    // A waiter may destroy the event as soon as it wakes, so this notifies under the lock.
    const std::lock_guard<std::mutex> lock(mutex_);
    is_set_ = true;
    ++times_set_;
    changed_.notify_all();
  }

  void reset() {
    const std::lock_guard<std::mutex> lock(mutex_);
    is_set_ = false;
  }

  // Gives 0, or COOPERATIVE_WAIT_TIMEOUT.
  std::size_t wait(unsigned milliseconds = COOPERATIVE_TIMEOUT_INFINITE) {
    std::unique_lock<std::mutex> lock(mutex_);
    const unsigned before = times_set_;
    const auto was_set = [&] { return is_set_ || times_set_ != before; };
    if (milliseconds != COOPERATIVE_TIMEOUT_INFINITE)
      return changed_.wait_for(lock, std::chrono::milliseconds(milliseconds), was_set)
                 ? 0
                 : COOPERATIVE_WAIT_TIMEOUT;
    changed_.wait(lock, was_set);
    return 0;
  }

private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_set_ = false;
  unsigned times_set_ = 0; // So that a reset straight after a set keeps no waiter waiting.
};

class critical_section {
public:
  typedef std::lock_guard<critical_section> scoped_lock;

  void lock() { mutex_.lock(); }
  bool try_lock() { return mutex_.try_lock(); }
  bool try_lock_for(unsigned milliseconds) {
    return mutex_.try_lock_for(std::chrono::milliseconds(milliseconds));
  }
  void unlock() { mutex_.unlock(); }

private:
  std::timed_mutex mutex_;
};

} // namespace Concurrency
