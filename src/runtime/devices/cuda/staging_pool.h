#pragma once

#include "runtime/devices/cuda/resources.h"

#include <list>
#include <mutex>

namespace reamp::runtime::cuda {

/// Pinned blocks of one size, through which ordinary host memory travels. The driver would stage it too, but
/// with one thread, which is several times slower than the bus.
class StagingPool {
public:
  struct Block {
    Block(Context& context, uint64_t size) : memory(context, size), free(context) {}

    PinnedBuffer memory;
    Marker free; ///< Whoever queues a use of the memory records this after it.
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
  StagingPool(Context& context, uint64_t blockSize, size_t usualBlocks)
      : context_(context), blockSize_(blockSize), usualBlocks_(usualBlocks) {}

  uint64_t blockSize() const { return blockSize_; }

private:
  Context& context_;
  uint64_t blockSize_;
  size_t usualBlocks_;
  std::mutex mutex_;
  std::list<Block> returned_; ///< Oldest first. The GPU may still be using them.
};

} // namespace reamp::runtime::cuda
