#include "runtime/device/staging_pool.h"

#include <algorithm>

namespace reamp::runtime {

bool StagingPool::Block::awaitFree(uint64_t nanoseconds) {
  if (free && free->wait(nanoseconds))
    free = nullptr;
  return !free;
}

StagingPool::Lease::Lease(StagingPool& pool) : pool_(pool) {
  {
    std::lock_guard lock(pool.mutex_);
    auto block =
        std::ranges::find_if(pool.returned_, [](Block& candidate) { return candidate.awaitFree(0); });
    if (block == pool.returned_.end() && pool.returned_.size() >= pool.usualBlocks_)
      block = pool.returned_.begin();
    if (block != pool.returned_.end())
      block_.splice(block_.end(), pool.returned_, block);
  }
  if (block_.empty())
    block_.push_back({pool.device_.allocateStaging(pool.blockSize_), nullptr});
  else
    block_.front().awaitFree(REAMP_WAIT_FOREVER);
}

StagingPool::Lease::~Lease() {
  std::lock_guard lock(pool_.mutex_);
  pool_.returned_.splice(pool_.returned_.end(), block_);
}

} // namespace reamp::runtime
