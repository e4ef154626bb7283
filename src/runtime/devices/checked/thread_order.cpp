#include "runtime/devices/checked/thread_order.h"

#include <bit>

namespace reamp::runtime::checked {

ThreadOrder::ThreadOrder(const image::KernelImage& image, const image::LaunchHeader& header) {
  if (image.isTiled())
    tileSize_ = image.tile;
  std::ranges::copy(image::wholeLaunch(image, header).end, tileCounts_.begin());
  localMask_ = static_cast<Segment>(std::bit_ceil(volumeOf(tileSize_)) - 1);
}

void ThreadOrder::passBarrier(uint32_t fences) {
  roundStart_ = end();
  if (fences & Fences::OfTile)
    tileFencedBelow_ = roundStart_;
  if (fences & Fences::OfBuffers)
    buffersFencedBelow_ = roundStart_;
  for (Handover& thread : handovers_)
    thread = {thread.fenced & ~fences, thread.released & ~fences, thread.acquired & ~fences, false};
}

void ThreadOrder::noteFence(uint32_t fences) {
  Handover& own = handovers_[current_ & localMask_];
  own.fenced |= fences;
  if (own.hasUsedAtomic)
    own.acquired |= fences;
}

void ThreadOrder::release() {
  Handover& own = handovers_[current_ & localMask_];
  own.released |= own.fenced;
  own.hasUsedAtomic = true;
}

bool ThreadOrder::isHandedOver(Segment earlier, Fences memory) const {
  return (handovers_[earlier & localMask_].released & handovers_[current_ & localMask_].acquired & memory) !=
         0;
}

Size3 ThreadOrder::threadOf(Segment segment) const {
  int64_t tile = tile_;
  if (!isInThisTile(segment)) {
    const Run& run = *std::prev(std::ranges::upper_bound(runs_, segment, {}, &Run::start));
    tile = run.firstTile + (segment - run.start) / run.length;
  }
  Size3 thread = positionIn(tileSize_, segment & localMask_);
  const Size3 ofTile = positionIn(tileCounts_, tile);
  for (unsigned axis = 0; axis < 3; ++axis)
    thread[axis] += ofTile[axis] * tileSize_[axis];
  return thread;
}

} // namespace reamp::runtime::checked
