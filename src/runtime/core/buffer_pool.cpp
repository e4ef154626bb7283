#include "runtime/core/buffer_pool.h"

#include "runtime/support/error.h"

#include <algorithm>
#include <bit>

namespace reamp::runtime {
namespace {

constexpr uint64_t kLeastCapacity = 256;
constexpr uint64_t kCoarsestStep = uint64_t{2} << 20;
constexpr uint64_t kStagingLimit = uint64_t{256} << 20;
// The C library is quick to allocate anything smaller.
constexpr uint64_t kLeastKeptOnHost = uint64_t{128} << 10;

} // namespace

// Eight sizes for each power of two, so that similar requests share blocks and little is wasted.
uint64_t BufferPool::capacityFor(uint64_t size) const {
  if (holdsSharedBuffers())
    return size;
  uint64_t step = std::clamp(std::bit_floor(size) / 8, kLeastCapacity, kCoarsestStep);
  return (size + step - 1) / step * step;
}

void BufferPool::destroy(Block block) const noexcept {
  try {
    if (!holdsSharedBuffers())
      block.uses.awaitOnHost(Access::Write);
  } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): a lost device runs nothing any more.
  }
}

BufferPool::BufferPool(Device& device, Kind kind)
    : device_(device), kind_(kind),
      limit_(kind == Kind::Staging && device.info().poolLimit != 0 ? kStagingLimit
                                                                   : device.info().poolLimit) {}

BufferPool::Block BufferPool::take(uint64_t size) {
  uint64_t capacity = capacityFor(size);
  {
    std::lock_guard lock(mutex_);
    if (auto [first, last] = byCapacity_.equal_range(capacity); first != last) {
      Block block = std::move(*(--last)->second);
      idle_.erase(last->second);
      byCapacity_.erase(last);
      idleBytes_ -= capacity;
      return block;
    }
  }
  try {
    return allocate(capacity);
  } catch (const Error& error) {
    if (error.status() != REAMP_OUT_OF_MEMORY)
      throw;
  }
  trim();
  return allocate(size);
}

BufferPool::Block BufferPool::allocate(uint64_t capacity) {
  return {
      kind_ == Kind::Staging ? device_.allocateStaging(capacity) : device_.allocate(capacity), capacity, {}};
}

bool BufferPool::isWorthKeeping(const Block& block) const {
  return !block.buffer->sharedIdentity && block.capacity <= limit_ &&
         block.capacity == capacityFor(block.capacity) &&
         (!device_.info().isSynchronous || block.capacity >= kLeastKeptOnHost);
}

void BufferPool::give(Block block) noexcept {
  if (!isWorthKeeping(block))
    return destroy(std::move(block));
  try {
    std::list<Block> node(1);
    std::lock_guard lock(mutex_);
    byCapacity_.emplace(block.capacity, node.begin());
    idleBytes_ += block.capacity;
    std::swap(node.front(), block);
    idle_.splice(idle_.end(), node);
  } catch (const std::bad_alloc&) {
    destroy(std::move(block));
  }
  trim(limit_);
}

bool BufferPool::trim(uint64_t keptBytes) noexcept {
  std::list<Block> evicted;
  {
    std::lock_guard lock(mutex_);
    while (idleBytes_ > keptBytes) {
      // Equal keys keep the order of their insertion, so the first is the oldest.
      byCapacity_.erase(byCapacity_.lower_bound(idle_.front().capacity));
      idleBytes_ -= idle_.front().capacity;
      evicted.splice(evicted.end(), idle_, idle_.begin());
    }
  }
  for (Block& block : evicted)
    destroy(std::move(block));
  return !evicted.empty();
}

} // namespace reamp::runtime
