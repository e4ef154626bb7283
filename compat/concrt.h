// The Concurrency Runtime's synchronisation, over the standard library's.
#pragma once

#include <reamp/detail/namespace.h>
#include <reamp_msvc/ppl/policies.h>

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
    const std::lock_guard<std::mutex> lock(all().mutex);
    is_set_ = true;
    ++times_set_;
    all().changed.notify_all();
  }

  void reset() {
    const std::lock_guard<std::mutex> lock(all().mutex);
    is_set_ = false;
  }

  // Gives 0, or COOPERATIVE_WAIT_TIMEOUT.
  std::size_t wait(unsigned milliseconds = COOPERATIVE_TIMEOUT_INFINITE) {
    event* self = this;
    return wait_for_multiple(&self, 1, true, milliseconds);
  }

  // Gives the place of an event that was set, or COOPERATIVE_WAIT_TIMEOUT.
  static std::size_t wait_for_multiple(event** events, std::size_t count, bool needs_all,
                                       unsigned milliseconds = COOPERATIVE_TIMEOUT_INFINITE) {
    std::unique_lock<std::mutex> lock(all().mutex);
    std::vector<unsigned> before;
    for (std::size_t place = 0; place < count; ++place)
      before.push_back(events[place]->times_set_);
    std::size_t first = 0;
    const auto is_ready = [&] {
      std::size_t found = 0;
      for (std::size_t place = count; place-- > 0;)
        if (events[place]->is_set_ || events[place]->times_set_ != before[place])
          ++found, first = place;
      return found >= (needs_all ? count : 1);
    };
    if (milliseconds == COOPERATIVE_TIMEOUT_INFINITE)
      all().changed.wait(lock, is_ready);
    else if (!all().changed.wait_for(lock, std::chrono::milliseconds(milliseconds), is_ready))
      return COOPERATIVE_WAIT_TIMEOUT;
    return first;
  }

private:
  // All events share these, so that a thread can wait for several.
  struct signals {
    std::mutex mutex;
    std::condition_variable changed;
  };

  static signals& all() {
    static signals& shared = *new signals;
    return shared;
  }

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

class reader_writer_lock {
public:
  typedef std::lock_guard<reader_writer_lock> scoped_lock;

  class scoped_lock_read {
  public:
    explicit scoped_lock_read(reader_writer_lock& lock) : lock_(lock) { lock.lock_read(); }
    scoped_lock_read(const scoped_lock_read&) = delete;
    ~scoped_lock_read() { lock_.unlock(); }

  private:
    reader_writer_lock& lock_;
  };

  reader_writer_lock() {}
  reader_writer_lock(const reader_writer_lock&) = delete;

  void lock() { pthread_rwlock_wrlock(&lock_); }
  void lock_read() { pthread_rwlock_rdlock(&lock_); }
  bool try_lock() { return pthread_rwlock_trywrlock(&lock_) == 0; }
  bool try_lock_read() { return pthread_rwlock_tryrdlock(&lock_) == 0; }
  void unlock() { pthread_rwlock_unlock(&lock_); }

private:
#ifdef __GLIBC__
  pthread_rwlock_t lock_ = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
#else
  pthread_rwlock_t lock_ = PTHREAD_RWLOCK_INITIALIZER;
#endif
};

// <windows.h> has a macro of this name.
#undef Yield

struct Context {
  static void Yield() { std::this_thread::yield(); }
};

inline void* Alloc(std::size_t size) {
  return ::operator new(size);
}

inline void Free(void* memory) {
  ::operator delete(memory);
}

} // namespace Concurrency
