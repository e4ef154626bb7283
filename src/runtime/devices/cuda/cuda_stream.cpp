#include "runtime/devices/cuda/cuda_stream.h"

#include "image/launch_abi.h"
#include "runtime/device/staged_stream.h"
#include "runtime/devices/cuda/dma.h"
#include "runtime/support/thread_pool.h"

#include <algorithm>

namespace reamp::runtime::cuda {
namespace {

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

class CudaStream final : public StagedStream {
public:
  CudaStream(Context& context, StagingPools& pools)
      : StagedStream(pools), context_(context), stream_(context) {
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

  void copy(Buffer& from, Buffer& to, std::span<const Transfer> transfers) override {
    for (const Transfer& transfer : transfers)
      queue(DmaMemory::device(from.address), DmaMemory::device(to.address), transfer);
  }

  void fill(Buffer& to, uint64_t offset, uint64_t size, char byte) override {
    Context::Scope scope(context_);
    context_.check(api().memset(to.address + offset, byte, size, stream_.get()), "fill ", size, " bytes");
  }

  void launch(const Launch& launch) override {
    Context::Scope scope(context_);
    if (static_cast<const Module&>(launch.program).runsGrid()) {
      const image::GridHeader& grid = image::gridOf(launch.image, launch.arguments);
      return launchGrid(launch, std::to_array(grid.tiles), std::to_array(grid.tile));
    }
    auto& header = *reinterpret_cast<image::LaunchHeader*>(launch.arguments);
    const Size3 size = std::to_array(header.size);
    const GridLimits& limits = context_.gridLimits();
    const Size3 block = launch.image.isTiled() ? image::tileOf(launch.image, launch.arguments)
                                               : chooseBlock(size, limits.multiprocessors);
    forEachGrid(header, block, limits.blocks, [&](const Size3& grid) { launchGrid(launch, grid, block); });
  }

  std::shared_ptr<Fence> mark() override { return std::make_shared<Marker>(context_, stream_.get()); }

  std::unique_ptr<Timestamp> stamp(Edge) override {
    return std::make_unique<Marker>(context_, stream_.get(), true);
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
    Context::Scope scope(context_);
    queueDma(context_, stream_.get(), from, to, transfer);
  }

  void queueUpload(Buffer& staging, Buffer& to, const Transfer& transfer) override {
    queue(DmaMemory::pinned(staging.host), DmaMemory::device(to.address), transfer);
  }

  void queueDownload(Buffer& from, Buffer& staging, const Transfer& transfer) override {
    queue(DmaMemory::device(from.address), DmaMemory::pinned(staging.host), transfer);
  }

  // The stream itself empties the block, and so can reuse it for every piece.
  void downloadLater(Buffer& from, char* to, std::span<const Transfer> transfers) override {
    Context::Scope scope(context_);
    ThreadPool::shared(); // Starting it can fail, which the driver's thread could not report.
    StagingPool& pool = pools().forSize(std::ranges::max(transfers, {}, &Transfer::bytes).bytes());
    StagingPool::Lease block(pool);
    for (const Transfer& transfer : transfers) {
      splitTransfer(transfer, pool.blockSize(), [&](const Transfer& piece) {
        queueDownload(from, *block->memory, piece.packing());
        auto* unpacking = new Unpacking{block->memory->host, to, piece.unpacking()};
        Result result = api().launchHostFunc(stream_.get(), Unpacking::runAndDelete, unpacking);
        if (result != Result::Success)
          delete unpacking;
        context_.check(result, "queue a download");
      });
    }
    block->free = mark();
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
                                      grid[2], block[0], block[1], block[2],
                                      image::launchTileBytes(launch.image, launch.arguments), stream_.get(),
                                      &parameter, nullptr),
                   "launch the kernel at ", launch.image.file, ":", launch.image.line);
  }

  // One buffer serves all launches, since the stream runs them in order.
  Buffer& uploadLargeArguments(char* arguments, uint32_t size) {
    if (size > largeArgumentsSize_) {
      finish();
      largeArguments_ = std::make_unique<DeviceBuffer>(context_, size);
      largeArgumentsSize_ = size;
    }
    upload({arguments, nullptr}, *largeArguments_, {{Transfer{size, 1, 1, {}, {}}}});
    return *largeArguments_;
  }

  Context& context_;
  Owned<StreamHandle, &DriverApi::streamDestroy> stream_;

  std::mutex largeArgumentsMutex_;
  std::unique_ptr<DeviceBuffer> largeArguments_;
  uint32_t largeArgumentsSize_ = 0;
};

} // namespace

std::unique_ptr<Stream> createStream(Context& context, StagingPools& pools) {
  return std::make_unique<CudaStream>(context, pools);
}

} // namespace reamp::runtime::cuda
