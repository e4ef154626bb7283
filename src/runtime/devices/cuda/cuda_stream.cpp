#include "runtime/devices/cuda/cuda_stream.h"

#include "image/launch_abi.h"
#include "runtime/devices/cuda/dma.h"
#include "runtime/support/thread_pool.h"

#include <algorithm>
#include <deque>

namespace reamp::runtime::cuda {
namespace {

// Enough for the bus to stay busy while the host empties a block.
constexpr size_t kDownloadsInFlight = 3;

/// The host's half of a download.
struct Unpacking {
  const char* block;
  char* to;
  Transfer transfer;

  void run() const { copyOnHost(block, to, transfer); }
  static void runAndDelete(void* self) noexcept {
    std::unique_ptr<Unpacking>(static_cast<Unpacking*>(self))->run();
  }
};

class CudaStream final : public Stream {
public:
  explicit CudaStream(Shared& shared) : shared_(shared), context_(shared.context), stream_(context_) {
    Context::Scope scope(context_);
    context_.check(api().streamCreate(stream_.receive(), kStreamNonBlocking), "create a stream");
  }

  ~CudaStream() override {
    try {
      if (largeArguments_)
        finish();
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): a lost device runs nothing any more.
    }
  }

  void upload(HostMemory from, Buffer& to, std::span<const Transfer> transfers) override {
    Context::Scope scope(context_);
    if (from.isStaging)
      return queueAll(DmaMemory::pinned(from.data), DmaMemory::device(to.address), transfers);
    for (const Transfer& transfer : transfers) {
      StagingPool& pool = shared_.blocksFor(transfer);
      splitTransfer(transfer, pool.blockSize(), [&](const Transfer& piece) {
        StagingPool::Lease block(pool);
        copyOnHost(from.data, block->memory.host, piece.packing());
        queue(DmaMemory::pinned(block->memory.host), DmaMemory::device(to.address), piece.unpacking());
        block->free.record(stream_.get());
      });
    }
  }

  void download(Buffer& from, HostMemory to, std::span<const Transfer> transfers,
                Completion completion) override {
    Context::Scope scope(context_);
    if (to.isStaging) {
      queueAll(DmaMemory::device(from.address), DmaMemory::pinned(to.data), transfers);
      if (completion == Completion::Now)
        finish();
    } else if (completion == Completion::Now) {
      downloadNow(from, to.data, transfers);
    } else {
      downloadLater(from, to.data, transfers);
    }
  }

  void copy(Buffer& from, Buffer& to, std::span<const Transfer> transfers) override {
    Context::Scope scope(context_);
    queueAll(DmaMemory::device(from.address), DmaMemory::device(to.address), transfers);
  }

  void launch(const Launch& launch) override {
    Context::Scope scope(context_);
    auto& header = *reinterpret_cast<image::LaunchHeader*>(launch.arguments);
    const Size3 size = std::to_array(header.size);
    const GridLimits& limits = context_.gridLimits();
    const Size3 block =
        launch.image.isTiled() ? launch.image.tile : chooseBlock(size, limits.multiprocessors);

    auto blocksAlong = [&](int axis) { return (size[axis] - 1) / block[axis] + 1; };
    auto forEachPart = [&](int axis, const auto& next) {
      for (uint64_t first = 0; first < blocksAlong(axis); first += limits.blocks[axis]) {
        header.firstGroup[axis] = first;
        next(static_cast<uint32_t>(std::min<uint64_t>(blocksAlong(axis) - first, limits.blocks[axis])));
      }
    };
    // Axis 0 is one int of a domain, so it always fits into a grid.
    forEachPart(2, [&](uint32_t z) {
      forEachPart(1, [&](uint32_t y) { launchGrid(launch, {blocksAlong(0), y, z}, block); });
    });
  }

  std::shared_ptr<Fence> mark() override {
    auto marker = std::make_shared<Marker>(context_);
    marker->record(stream_.get());
    return marker;
  }

  void waitFor(Fence& fence) override {
    Context::Scope scope(context_);
    context_.check(api().streamWaitEvent(stream_.get(), static_cast<Marker&>(fence).handle(), 0),
                   "order two queues");
  }

  // A query makes a driver that batches commands submit them.
  void flush() override {
    Context::Scope scope(context_);
    if (Result result = api().streamQuery(stream_.get()); result != Result::NotReady)
      context_.check(result, "finish its work");
  }

  void finish() override {
    Context::Scope scope(context_);
    context_.check(api().streamSynchronize(stream_.get()), "finish its work");
  }

private:
  const DriverApi& api() const { return context_.api(); }

  void queue(DmaMemory from, DmaMemory to, const Transfer& transfer) {
    queueDma(context_, stream_.get(), from, to, transfer);
  }

  void queueAll(DmaMemory from, DmaMemory to, std::span<const Transfer> transfers) {
    for (const Transfer& transfer : transfers)
      queue(from, to, transfer);
  }

  void downloadNow(Buffer& from, char* to, std::span<const Transfer> transfers) {
    struct InFlight {
      InFlight(StagingPool& pool, const Transfer& piece) : block(pool), piece(piece) {}
      StagingPool::Lease block;
      Transfer piece;
    };
    std::deque<InFlight> inFlight;
    auto drainTo = [&](size_t left) {
      for (; inFlight.size() > left; inFlight.pop_front()) {
        InFlight& oldest = inFlight.front();
        oldest.block->free.wait(REAMP_WAIT_FOREVER);
        copyOnHost(oldest.block->memory.host, to, oldest.piece.unpacking());
      }
    };
    for (const Transfer& transfer : transfers) {
      StagingPool& pool = shared_.blocksFor(transfer);
      splitTransfer(transfer, pool.blockSize(), [&](const Transfer& piece) {
        drainTo(kDownloadsInFlight - 1);
        StagingPool::Lease& block = inFlight.emplace_back(pool, piece).block;
        queue(DmaMemory::device(from.address), DmaMemory::pinned(block->memory.host), piece.packing());
        block->free.record(stream_.get());
      });
    }
    drainTo(0);
  }

  // The stream itself empties the block, and so can reuse it for every piece.
  void downloadLater(Buffer& from, char* to, std::span<const Transfer> transfers) {
    ThreadPool::shared(); // Starting it can fail, which the driver's thread could not report.
    StagingPool& pool = shared_.blocksFor(std::ranges::max(transfers, {}, &Transfer::bytes));
    StagingPool::Lease block(pool);
    for (const Transfer& transfer : transfers) {
      splitTransfer(transfer, pool.blockSize(), [&](const Transfer& piece) {
        queue(DmaMemory::device(from.address), DmaMemory::pinned(block->memory.host), piece.packing());
        auto* unpacking = new Unpacking{block->memory.host, to, piece.unpacking()};
        Result result = api().launchHostFunc(stream_.get(), Unpacking::runAndDelete, unpacking);
        if (result != Result::Success)
          delete unpacking;
        context_.check(result, "queue a download");
      });
    }
    block->free.record(stream_.get());
  }

  void launchGrid(const Launch& launch, const Size3& grid, const Size3& block) {
    const uint32_t size = launch.image.argumentSize;
    void* parameter = launch.arguments;
    std::unique_lock lock(largeArgumentsMutex_, std::defer_lock);
    if (size > image::kMaxPtxParameterSize) {
      lock.lock();
      parameter = &uploadLargeArguments(launch.arguments, size).address;
    }
    context_.check(api().launchKernel(static_cast<const Module&>(launch.program).function(), grid[0], grid[1],
                                      grid[2], block[0], block[1], block[2], 0, stream_.get(), &parameter,
                                      nullptr),
                   "launch the kernel at ", launch.image.file, ":", launch.image.line);
  }

  // One buffer serves all launches, since the stream runs them in order.
  Buffer& uploadLargeArguments(char* arguments, uint32_t size) {
    if (size > largeArgumentsSize_) {
      finish();
      largeArguments_ = std::make_unique<DeviceBuffer>(context_, size);
      largeArgumentsSize_ = size;
    }
    upload({arguments, false}, *largeArguments_, {{Transfer{size, 1, 1, {}, {}}}});
    return *largeArguments_;
  }

  Shared& shared_;
  Context& context_;
  Owned<StreamHandle, &DriverApi::streamDestroy> stream_;

  std::mutex largeArgumentsMutex_;
  std::unique_ptr<DeviceBuffer> largeArguments_;
  uint32_t largeArgumentsSize_ = 0;
};

} // namespace

std::unique_ptr<Stream> createStream(Shared& shared) {
  return std::make_unique<CudaStream>(shared);
}

} // namespace reamp::runtime::cuda
