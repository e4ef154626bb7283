// A stand-in for libcuda.so.1 with two GPUs, which is as unhelpful as the driver API allows.
//
// A command runs only when something waits for it, so a missing wait gives wrong data. The host cannot
// dereference device addresses. Misuse of the API aborts. cuda:1 has tiny grids, and refuses strided copies
// within the device. It can read the memory of cuda:0, but not the other way round. The "PTX" of a kernel is
// the address of a ThreadFunction, in decimal.
#pragma once

#include <atomic>
#include <cstdint>

namespace reamp::test {

using ThreadFunction = void (*)(const char* arguments, uint32_t x, uint32_t y, uint32_t z);

constexpr uint64_t kDeviceBit = uint64_t{1} << 62;

struct MockCuda {
  std::atomic<uint64_t> uploadedBytes{0};
  std::atomic<uint64_t> downloadedBytes{0};
  std::atomic<uint64_t> peerBytes{0};
  std::atomic<uint64_t> copyCalls{0};
  std::atomic<uint64_t> allocations{0};
  std::atomic<uint64_t> modules{0};
  std::atomic<uint64_t> grids{0};
  std::atomic<uint64_t> usedMemory{0};

  std::atomic<uint64_t> memoryLimit{UINT64_MAX};
  std::atomic<int> stickyError{0};
  std::atomic<bool> isPaused{false};
};

[[gnu::visibility("default")]] MockCuda& mockCuda();

} // namespace reamp::test
