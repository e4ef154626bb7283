#include "runtime/core/grid_launch.h"

#include "runtime/core/message_log.h"
#include "runtime/core/submission.h"
#include "runtime/device/grid.h"
#include "runtime/support/error.h"

#include <numeric>

namespace reamp::runtime {
namespace {

constexpr uint64_t kMostGridThreads = uint64_t{1} << 62;

/// Stands behind a pointer to nothing, since shaders need some buffer there.
Source& placeholder() {
  static Source* source = Source::homeless(image::kSlotAlignment).release();
  return *source;
}

/// Only code that keeps the program's own pointers can do without bounds.
void checkPointee(const Kernel& kernel, const image::Slot& slot, const Pointee& pointee) {
  auto refuse = [&](int cudaError, const auto&... reason) {
    throw Error(REAMP_INVALID_ARGUMENT,
                concat(kernel.describe(), " was given '", slot.name, "', which ", reason...), cudaError);
  };
  if (slot.finestStep == 0)
    return;
  if (!pointee.source && pointee.address != 0)
    refuse(Error::kIllegalAddress, "points to no memory that the device has");
  if (pointee.end > mostBytesOf(slot))
    refuse(0, "has ", pointee.end, " bytes; on this device the kernel reaches at most ", mostBytesOf(slot));
  const uint32_t step = kernel.image().language == image::Language::Cuda
                            ? std::gcd(slot.elementSize, slot.alignment)
                            : slot.alignment;
  if (pointee.offset % step != 0)
    refuse(Error::kMisalignedAddress, "is not aligned to ", step, " bytes");
}

Capture captureOf(const Pointee& pointee, bool reads, bool writes, Accelerator& accelerator) {
  Source& source = pointee.source ? *pointee.source : placeholder();
  return {nullptr,
          &source,
          Layout::ofBytes(0, source.size()),
          reads || writes,
          writes && pointee.source,
          0,
          pointee.staysOnHost ? nullptr : placeOf(accelerator),
          nullptr,
          &pointee};
}

Capture captureOf(const MessageLog& log, Accelerator& accelerator) {
  const View view({log.view(), 1, sizeof(reamp_message)});
  return {log.view(), &view.source, view.layout, true, true, 0, placeOf(accelerator), nullptr, nullptr};
}

} // namespace

void checkGrid(const Kernel& kernel, const image::GridHeader& grid) {
  const image::KernelImage& image = kernel.image();
  const Size3 tile = std::to_array(grid.tile);
  auto refuse = [&](const auto&... reason) {
    fail(REAMP_INVALID_DOMAIN, kernel.describe(), " was launched as (", listed(grid.tiles), ") ",
         image.language == image::Language::Cuda ? "blocks" : "groups", " of (", listed(tile),
         ") threads, but ", reason...);
  };
  if (std::ranges::min(tile) == 0 || std::ranges::min(grid.tiles) == 0)
    refuse("no size may be 0");
  if (image.requiredTile[0] != 0 && tile != image.requiredTile)
    refuse("its source requires (", listed(image.requiredTile), ")");
  if (std::ranges::max(tile) > image.mostThreads || volumeOf(tile) > image.mostThreads)
    refuse("it allows at most ", image.mostThreads, " threads in each");
  if (uint64_t threads = 0; __builtin_mul_overflow(uint64_t{grid.tiles[0]} * grid.tiles[1],
                                                   grid.tiles[2] * volumeOf(tile), &threads) ||
                            threads > kMostGridThreads)
    refuse("that is more than ", kMostGridThreads, " threads");
}

void launchGrid(Kernel& kernel, Queue& queue, const GridClosure& closure, std::span<const Pointee> pointees) {
  const image::KernelImage& image = kernel.image();
  const image::GridHeader& grid = closure.grid();
  Accelerator& accelerator = queue.accelerator();
  checkGrid(kernel, grid);
  const image::Code& code = kernel.plainestCode(accelerator);

  // A kernel without tiles has no axes beyond those that it looks at. Its threads there all do the same.
  std::array<int32_t, 3> sizes{};
  uint64_t repeats = 1;
  bool isOversized = false;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const uint64_t size = uint64_t{grid.tile[axis]} * grid.tiles[axis];
    if (size > INT32_MAX && !code.runsGrid)
      fail(REAMP_INVALID_DOMAIN, kernel.describe(), " was launched with ", size,
           " threads along one axis, but ", accelerator.info().path, " allows ", INT32_MAX);
    isOversized |= size > INT32_MAX;
    sizes[2 - axis] = static_cast<int32_t>(std::min<uint64_t>(size, INT32_MAX));
    repeats *= axis < image.rank ? 1 : size;
  }
  const std::span<const int32_t> domain = std::span(sizes).last(image.rank);

  const trace::Call call(trace::Cause::Launch, &image);
  const std::unique_ptr<MessageLog> log = image.hasMessageLog() ? std::make_unique<MessageLog>() : nullptr;
  InlineArray<Capture, kUsualCaptures> storage(pointees.size() + (log ? 1 : 0));
  const std::span<Capture> captures = storage.items();
  const Pointee* pointee = pointees.data();
  for (uint32_t i = 0; i < captures.size(); ++i) {
    const image::Slot* slot = i < image.slots.size() ? &image.slots[i] : nullptr;
    if (slot && slot->kind == image::CaptureKind::MessageLog) {
      captures[i] = captureOf(*log, accelerator);
    } else {
      if (slot && !(code.runsGrid && code.target == image::Target::Ptx))
        checkPointee(kernel, *slot, *pointee);
      captures[i] = captureOf(*pointee++, !slot || slot->read, !slot || slot->written, accelerator);
    }
    for (captures[i].firstAlias = slot ? 0 : i;
         captures[captures[i].firstAlias].source != captures[i].source;)
      ++captures[i].firstAlias;
  }

  const Submission submission{kernel, queue,    closure.bytes(),
                              domain, captures, code.runsGrid && (isOversized || repeats > 1)};
  for (uint64_t left = code.runsGrid ? 1 : repeats; left > 0; --left)
    submit(submission);
  if (log)
    log->deliver(image, domain, closure.bytes().data());
}

} // namespace reamp::runtime
