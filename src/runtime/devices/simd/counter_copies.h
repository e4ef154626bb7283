#pragma once

#include "runtime/device/host_device.h"

#include <list>
#include <mutex>
#include <thread>

namespace reamp::runtime {

/// Gives each thread of a launch its own zeroed copy of the fast variant's Code::counterSlots. Cores that add
/// to the same words would otherwise spend their time passing cache lines around.
class CounterCopies {
public:
  explicit CounterCopies(const Launch& launch) : launch_(launch) {}

  /// The launch's arguments, with those slots bound to the calling thread's copies.
  const char* ownArguments();

  /// Adds all copies to the real buffers. No thread may be running.
  void merge() const;

private:
  struct alignas(image::kScratchAlignment) Line {
    uint32_t words[image::kScratchAlignment / sizeof(uint32_t)];
  };

  struct Copy {
    std::thread::id owner;
    std::vector<Line> arguments;
    std::vector<std::vector<Line>> counters;
  };

  static std::vector<Line> zeroed(size_t bytes) { return std::vector<Line>(bytes / sizeof(Line) + 1); }
  const std::vector<uint32_t>& slots() const {
    return static_cast<const HostProgram*>(launch_.interiorProgram)->code().counterSlots;
  }
  Copy makeCopy() const;

  const Launch& launch_;
  std::mutex mutex_;
  std::list<Copy> copies_;
};

} // namespace reamp::runtime
