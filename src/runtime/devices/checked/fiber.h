// The threads of a tile take turns on stacks of their own, so that each can stop at a barrier with its
// variables where a debugger expects them. ucontext would make a system call at every turn.
#pragma once

#include "os/os.h"

#include <cstdint>
#include <exception>
#include <functional>

namespace reamp::runtime::checked {

/// Address space for stacks, which is kept from launch to launch.
class Stacks {
public:
  Stacks() = default;
  Stacks(const Stacks&) = delete;
  Stacks& operator=(const Stacks&) = delete;
  ~Stacks() { release(); }

  void reserve(uint32_t count, uint64_t bytesEach);
  os::StackBounds operator[](uint32_t number) const {
    char* bottom = memory_ + number * stride_;
    return {bottom + stride_, bottom, bottom};
  }

private:
  void release();

  char* memory_ = nullptr;
  uint64_t size_ = 0;
  uint64_t stride_ = 0;
};

class Fiber {
public:
  /// Makes the next `resume` call `body`, which must last until it has returned.
  void start(const os::StackBounds& stack, const std::function<void()>& body);

  /// Runs the body until it suspends or returns, and throws what it threw.
  void resume();
  void suspend();

  bool hasEnded() const { return !body_; }

private:
  static void run(Fiber* fiber) noexcept;

  os::StackBounds stack_;
  void* own_ = nullptr;
  void* caller_ = nullptr;
  const std::function<void()>* body_ = nullptr;
  std::exception_ptr failure_;
};

} // namespace reamp::runtime::checked
