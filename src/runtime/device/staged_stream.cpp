#include "runtime/device/staged_stream.h"

#include <deque>

namespace reamp::runtime {
namespace {

// Enough for the bus to stay busy while the host empties a block.
constexpr size_t kDownloadsInFlight = 3;

} // namespace

void StagedStream::upload(HostMemory from, Buffer& to, std::span<const Transfer> transfers) {
  for (const Transfer& transfer : transfers) {
    if (from.staging) {
      queueUpload(*from.staging, to, transfer);
      continue;
    }
    StagingPool& pool = pools_.forSize(transfer.bytes());
    splitTransfer(transfer, pool.blockSize(), [&](const Transfer& piece) {
      StagingPool::Lease block(pool);
      copyOnHost(from.data, block->memory->host, piece.packing());
      queueUpload(*block->memory, to, piece.unpacking());
      block->free = &pool == &pools_.small ? markLazily() : mark();
    });
  }
}

void StagedStream::download(Buffer& from, HostMemory to, std::span<const Transfer> transfers,
                            Completion completion) {
  if (!to.staging)
    return completion == Completion::Now ? downloadNow(from, to.data, transfers)
                                         : downloadLater(from, to.data, transfers);
  for (const Transfer& transfer : transfers)
    queueDownload(from, *to.staging, transfer);
  if (completion == Completion::Now)
    finish();
}

void StagedStream::downloadNow(Buffer& from, char* to, std::span<const Transfer> transfers) {
  struct InFlight {
    InFlight(StagingPool& pool, const Transfer& piece) : block(pool), piece(piece) {}
    StagingPool::Lease block;
    Transfer piece;
  };
  std::deque<InFlight> inFlight;
  auto drainTo = [&](size_t left) {
    for (; inFlight.size() > left; inFlight.pop_front()) {
      InFlight& oldest = inFlight.front();
      oldest.block->awaitFree(REAMP_WAIT_FOREVER);
      copyOnHost(oldest.block->memory->host, to, oldest.piece.unpacking());
    }
  };
  for (const Transfer& transfer : transfers) {
    StagingPool& pool = pools_.forSize(transfer.bytes());
    splitTransfer(transfer, pool.blockSize(), [&](const Transfer& piece) {
      drainTo(kDownloadsInFlight - 1);
      StagingPool::Lease& block = inFlight.emplace_back(pool, piece).block;
      queueDownload(from, *block->memory, piece.packing());
      block->free = mark();
    });
  }
  drainTo(0);
}

} // namespace reamp::runtime
