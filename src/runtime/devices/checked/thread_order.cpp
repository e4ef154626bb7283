#include "runtime/devices/checked/thread_order.h"

#include <bit>

namespace reamp::runtime::checked {

ThreadOrder::ThreadOrder(const image::KernelImage& image, const char* arguments) {
  if (image.isTiled())
    tileSize_ = image.tile;
  if (image.isGrid())
    tileSize_ = std::to_array(image::gridOf(image, arguments).tile);
  tileCounts_ = image.isGrid() ? std::to_array(image::gridOf(image, arguments).tiles)
                               : std::to_array(image::wholeLaunch(image, arguments).end);
  localMask_ = static_cast<Segment>(std::bit_ceil(volumeOf(tileSize_)) - 1);
}

void ThreadOrder::passBarrier(uint32_t fences) {
  barrierStart_ = roundStart_ = end();
  if (fences & Fences::OfTile)
    tileFencedBelow_ = roundStart_;
  if (fences & Fences::OfBuffers)
    buffersFencedBelow_ = roundStart_;
  for (Handover& thread : handovers_)
    thread = {thread.fenced & ~fences, thread.released & ~fences, thread.acquired & ~fences, false};
}

void ThreadOrder::passWarpOperation() {
  roundStart_ = end();
  warpsFencedBelow_[(current_ & localMask_) / image::kWarpSize] = roundStart_;
}

void ThreadOrder::noteFence(uint32_t fences) {
  hasFencedDevice_ |= (fences & Fences::ForDevice) != 0;
  Handover& own = handovers_[current_ & localMask_];
  own.fenced |= fences;
  if (own.hasUsedAtomic)
    own.acquired |= fences;
}

void ThreadOrder::release() {
  Handover& own = handovers_[current_ & localMask_];
  own.released |= own.fenced;
  own.hasUsedAtomic = hasUsedAtomic_ = true;
  if (hasFencedDevice_)
    published_[tileStart_] = end();
}

bool ThreadOrder::isPublished(Segment earlier) const {
  const auto after = published_.upper_bound(earlier);
  return after != published_.begin() && earlier < std::prev(after)->second;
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
