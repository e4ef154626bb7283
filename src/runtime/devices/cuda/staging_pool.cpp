#include "runtime/devices/cuda/staging_pool.h"

#include <algorithm>

namespace reamp::runtime::cuda {

StagingPool::Lease::Lease(StagingPool& pool) : pool_(pool) {
  {
    std::lock_guard lock(pool.mutex_);
    auto block =
        std::ranges::find_if(pool.returned_, [](Block& candidate) { return candidate.free.wait(0); });
    if (block == pool.returned_.end() && pool.returned_.size() >= pool.usualBlocks_)
      block = pool.returned_.begin();
    if (block != pool.returned_.end())
      block_.splice(block_.end(), pool.returned_, block);
  }
  if (block_.empty())
    block_.emplace_back(pool.context_, pool.blockSize_);
  else
    block_.front().free.wait(REAMP_WAIT_FOREVER);
}

StagingPool::Lease::~Lease() {
  std::lock_guard lock(pool_.mutex_);
  pool_.returned_.splice(pool_.returned_.end(), block_);
}

} // namespace reamp::runtime::cuda
