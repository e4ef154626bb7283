#pragma once

#include <reamp/runtime.h>

#include <chrono>
#include <thread>

namespace reamp::runtime {

/// Sleeping in a GPU's driver adds tens of microseconds, which matters only to a short wait.
constexpr std::chrono::nanoseconds kGpuPollingTime = std::chrono::milliseconds(2);

/// Fence::wait, from a driver's test and its endless wait. It does not sleep for the first `pollingTime`.
bool pollAndWait(uint64_t limit, std::chrono::nanoseconds pollingTime, const auto& isReached,
                 const auto& waitForever) {
  constexpr std::chrono::microseconds kNap(100);
  auto start = std::chrono::steady_clock::now();
  while (!isReached()) {
    std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
    if (static_cast<uint64_t>(elapsed.count()) >= limit)
      return false;
    if (elapsed < pollingTime) {
      std::this_thread::yield();
    } else if (limit != REAMP_WAIT_FOREVER) {
      std::this_thread::sleep_for(kNap);
    } else {
      waitForever();
      break;
    }
  }
  return true;
}

} // namespace reamp::runtime
