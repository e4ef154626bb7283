// What keeps the runtime usable in the child of a fork, where only the forking thread survives.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

namespace reamp::runtime {

/// Differs between a process and its forked child. Threads and driver handles belong to one generation.
uint32_t forkGeneration();

/// A mutex that no other thread holds at the moment of a fork. The forking thread itself may, since drivers
/// start helper programs while they are being opened.
class ForkSafeMutex {
public:
  /// It is never destroyed.
  static ForkSafeMutex& create();

  void lock();
  void unlock();

private:
  friend struct ForkHandlers;
  ForkSafeMutex() = default;

  std::mutex mutex_;
  std::atomic<const void*> owner_{nullptr};
  ForkSafeMutex* next_ = nullptr;
};

} // namespace reamp::runtime
