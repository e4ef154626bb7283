#include "runtime/support/fork.h"

#include "os/os.h"
#include "runtime/support/sanitizers.h"

#include <thread>

namespace reamp::runtime {
namespace {

std::atomic<uint32_t> generation{0};
std::atomic<ForkSafeMutex*> newest{nullptr};
thread_local ForkSafeMutex* lockedForFork = nullptr;

// Unlike a thread's number, this survives a fork.
const void* thisThread() {
  return static_cast<const void*>(&lockedForFork);
}

} // namespace

struct ForkHandlers {
  static void install() {
    [[maybe_unused]] static const bool once = (os::atFork(lockAll, resumeParent, resumeChild), true);
  }

  static bool isOwn(const ForkSafeMutex& mutex) { return mutex.owner_.load() == thisThread(); }

  // Backing off instead of blocking makes the order in which other threads nest the mutexes irrelevant.
  static void lockAll() {
    for (;;) {
      lockedForFork = newest.load();
      ForkSafeMutex* mutex = lockedForFork;
      while (mutex && (isOwn(*mutex) || mutex->mutex_.try_lock()))
        mutex = mutex->next_;
      if (!mutex && newest.load() == lockedForFork)
        return;
      unlockUpTo(mutex);
      std::this_thread::yield();
    }
  }

  static void unlockUpTo(ForkSafeMutex* end) {
    for (ForkSafeMutex* mutex = lockedForFork; mutex != end; mutex = mutex->next_)
      if (!isOwn(*mutex))
        mutex->mutex_.unlock();
  }

  static void resumeParent() { unlockUpTo(nullptr); }

  static void resumeChild() {
    ++generation;
    unlockUpTo(nullptr);
  }
};

uint32_t forkGeneration() {
  ForkHandlers::install();
  return generation.load(std::memory_order_relaxed);
}

ForkSafeMutex& ForkSafeMutex::create() {
  ForkHandlers::install();
  [[maybe_unused]] const UnseenAccesses unseen;
  auto* mutex = new ForkSafeMutex;
  mutex->next_ = newest.load();
  while (!newest.compare_exchange_weak(mutex->next_, mutex)) {
  }
  return *mutex;
}

void ForkSafeMutex::lock() {
  mutex_.lock();
  owner_.store(thisThread(), std::memory_order_relaxed);
}

void ForkSafeMutex::unlock() {
  owner_.store(nullptr, std::memory_order_relaxed);
  mutex_.unlock();
}

} // namespace reamp::runtime
