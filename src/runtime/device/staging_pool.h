#pragma once

#include "runtime/device/device.h"
#include "runtime/support/fork.h"

#include <list>

namespace reamp::runtime {

/// Pinned blocks of one size, through which ordinary host memory travels. Most drivers would stage it too,
/// but with one thread, which is several times slower than the bus.
class StagingPool {
public:
  struct Block {
    std::unique_ptr<Buffer> memory;
    std::shared_ptr<Fence> free; ///< Whoever queues a use of the memory sets this to a point after it.

    bool awaitFree(uint64_t nanoseconds);
  };

  /// Gives its block back at the end of its life.
  class Lease {
  public:
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    explicit Lease(StagingPool& pool);
    ~Lease();

    Block* operator->() { return &block_.front(); }

  private:
    StagingPool& pool_;
    std::list<Block> block_;
  };

  /// Beyond `usualBlocks`, a lease waits for the oldest block instead of making another.
  StagingPool(Device& device, uint64_t blockSize, size_t usualBlocks)
      : device_(device), blockSize_(blockSize), usualBlocks_(usualBlocks) {}

  uint64_t blockSize() const { return blockSize_; }

private:
  Device& device_;
  uint64_t blockSize_;
  size_t usualBlocks_;
  ForkSafeMutex& mutex_ = ForkSafeMutex::create();
  std::list<Block> returned_; ///< Oldest first. The GPU may still be using them.
};

/// What the streams of one device share.
struct StagingPools {
  explicit StagingPools(Device& device)
      : small(device, uint64_t{64} << 10, 64), large(device, uint64_t{4} << 20, 8) {}

  StagingPool& forSize(uint64_t bytes) { return bytes <= small.blockSize() ? small : large; }

  StagingPool small;
  StagingPool large;
};

} // namespace reamp::runtime
