#pragma once

#include "runtime/devices/cuda/staging_pool.h"

namespace reamp::runtime::cuda {

/// What the streams of one device share.
struct Shared {
  Shared(const DriverApi& api, int ordinal) : context(api, ordinal) {}

  Context context;
  StagingPool smallBlocks{context, uint64_t{64} << 10, 64};
  StagingPool largeBlocks{context, uint64_t{4} << 20, 8};

  StagingPool& blocksFor(const Transfer& transfer) {
    return transfer.bytes() <= smallBlocks.blockSize() ? smallBlocks : largeBlocks;
  }
};

std::unique_ptr<Stream> createStream(Shared& shared);

} // namespace reamp::runtime::cuda
