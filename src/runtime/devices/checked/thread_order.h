// Which accesses of a launch the program itself puts in order, whatever order they ran in.
#pragma once

#include "image/launch_abi.h"
#include "runtime/device/grid.h"

#include <map>
#include <vector>

namespace reamp::runtime::checked {

/// What one thread does between two barriers. Each round of a tile, and each meeting of a warp, takes a run
/// of numbers, in which the low bits are the thread's place in the tile. Without tiles, each thread is a
/// tile. The first is above 0.
using Segment = int64_t;

using Fences = image::Site::Fences;

class ThreadOrder {
public:
  ThreadOrder(const image::KernelImage& image, const char* arguments);

  const Size3& tileSize() const { return tileSize_; }
  const Size3& tileCounts() const { return tileCounts_; }

  /// The tiles come in row-major order.
  void beginTile() {
    if (const Segment length = end() - tileStart_;
        tile_ >= 0 && (runs_.empty() || runs_.back().length != length))
      runs_.push_back({tileStart_, tile_, length});
    ++tile_;
    current_ = tileFencedBelow_ = buffersFencedBelow_ = tileStart_ = barrierStart_ = roundStart_ = end();
    hasFencedDevice_ = hasUsedAtomic_ = false;
    if (!handovers_.empty()) [[unlikely]]
      handovers_.assign(handovers_.size(), {});
  }
  void runThread(uint32_t local) {
    current_ = roundStart_ + local;
    warpFencedBelow_ = warpsFencedBelow_[local / image::kWarpSize];
  }
  void passBarrier(uint32_t fences);
  /// Orders what the lanes of the present warp have done so far.
  void passWarpOperation();

  /// Threads of a tile can also hand data over through a fence, atomics, and another fence. Tiles can through
  /// a fence for the device, and atomics.
  void expectFences() { handovers_.resize(localMask_ + 1); }
  void noteFence(uint32_t fences);
  void noteAtomic() {
    if (!handovers_.empty()) [[unlikely]]
      release();
  }

  Segment current() const { return current_; }
  Segment end() const { return roundStart_ + localMask_ + 1; }
  bool isInThisTile(Segment segment) const { return segment >= tileStart_; }
  bool isInThisRound(Segment segment) const { return segment >= barrierStart_; }

  /// Whether an earlier access to that kind of memory cannot race with one now. Up to 0 are other launches.
  bool precedes(Segment earlier, Fences memory) const {
    if (earlier < tileStart_)
      return earlier <= 0 || memory == Fences::OfTile || (hasUsedAtomic_ && isPublished(earlier));
    return ((earlier ^ current_) & localMask_) == 0 ||
           earlier < (memory == Fences::OfTile ? tileFencedBelow_ : buffersFencedBelow_) ||
           (earlier < warpFencedBelow_ && ((earlier ^ current_) & localMask_) < image::kWarpSize) ||
           (!handovers_.empty() && isHandedOver(earlier, memory));
  }

  /// Along axes 0, 1 and 2.
  Size3 threadOf(Segment segment) const;
  Segment segmentOf(uint32_t local) const { return roundStart_ + local; }

private:
  /// Tiles that took equally many segments.
  struct Run {
    Segment start;
    int64_t firstTile;
    Segment length;
  };

  /// What one thread has done in this tile. Each has bits of Fences.
  struct Handover {
    uint32_t fenced = 0;
    uint32_t released = 0; ///< By an atomic after the fence.
    uint32_t acquired = 0; ///< By a fence after an atomic.
    bool hasUsedAtomic = false;
  };

  void release();
  bool isHandedOver(Segment earlier, Fences memory) const;
  bool isPublished(Segment earlier) const;

  Size3 tileSize_{1, 1, 1};
  Size3 tileCounts_{};
  Segment localMask_ = 0;
  int64_t tile_ = -1;
  Segment tileStart_ = 0;
  Segment barrierStart_ = 0;
  Segment roundStart_ = 0;
  Segment current_ = 0;
  Segment tileFencedBelow_ = 0;
  Segment buffersFencedBelow_ = 0;
  Segment warpFencedBelow_ = 0;
  std::array<Segment, image::kMostTileThreads / image::kWarpSize> warpsFencedBelow_{};
  bool hasFencedDevice_ = false;
  bool hasUsedAtomic_ = false;
  std::map<Segment, Segment> published_; ///< Beginnings and ends.
  std::vector<Run> runs_;
  std::vector<Handover> handovers_;
};

/// The position of a number in a row-major box.
inline Size3 positionIn(const Size3& box, uint64_t number) {
  return {static_cast<uint32_t>(number % box[0]), static_cast<uint32_t>(number / box[0] % box[1]),
          static_cast<uint32_t>(number / box[0] / box[1])};
}

} // namespace reamp::runtime::checked
