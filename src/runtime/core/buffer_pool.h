#pragma once

#include "runtime/core/pending_uses.h"
#include "runtime/support/fork.h"

#include <list>
#include <map>

namespace reamp::runtime {

/// Keeps released buffers for reuse, since a driver takes far longer to allocate than to launch. A buffer's
/// pending uses stay with it, so neither giving nor taking has to wait for the device.
class BufferPool {
public:
  enum class Kind { Device, Staging };

  struct Block {
    std::unique_ptr<Buffer> buffer;
    uint64_t capacity = 0;
    PendingUses uses;
  };

  BufferPool(Device& device, Kind kind);

  Block take(uint64_t size);
  void give(Block block) noexcept;

  /// Frees the longest unused blocks until at most `keptBytes` remain, and returns whether there were any.
  bool trim(uint64_t keptBytes = 0) noexcept;

private:
  Block allocate(uint64_t capacity);
  uint64_t capacityFor(uint64_t size) const;
  bool isWorthKeeping(const Block& block) const;
  void destroy(Block block) const noexcept;
  bool holdsSharedBuffers() const { return kind_ == Kind::Device && device_.info().sharesBuffers; }

  Device& device_;
  Kind kind_;
  uint64_t limit_;

  ForkSafeMutex& mutex_ = ForkSafeMutex::create();
  std::list<Block> idle_; ///< Oldest first.
  std::multimap<uint64_t, std::list<Block>::iterator> byCapacity_;
  uint64_t idleBytes_ = 0;
};

} // namespace reamp::runtime
