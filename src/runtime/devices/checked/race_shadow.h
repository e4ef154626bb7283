// The accesses to one piece of memory that a later one could race with.
//
// A thread runs from one barrier to the next without a break. So of the readers that nothing orders, the
// first is enough to keep: any later writer that races with one of them races with it. Only a barrier that
// leaves this memory unfenced lets that first reader run again, and then a second is kept. An atomic counts
// as a read.
#pragma once

#include "runtime/devices/checked/thread_order.h"
#include "runtime/devices/checked/zeroed_array.h"

namespace reamp::runtime::checked {

/// An earlier access that is not ordered with the present one.
struct Rival {
  Segment segment = 0; ///< 0 if there is none.
  uint32_t site = 0;
  uint64_t offset = 0;
};

class RaceShadow {
public:
  RaceShadow(uint64_t size, Fences memory) : size_(size), memory_(memory) {}

  /// Prepares for a launch that writes to the memory.
  void begin(bool hasWeakBarriers);
  /// Makes all records void, without touching them.
  void end(const ThreadOrder& order) { base_ += order.end(); }

  Rival access(uint64_t offset, uint64_t size, bool writes, uint32_t site, const ThreadOrder& order) {
    if ((offset | size) & ((1U << shift_) - 1)) [[unlikely]]
      refine(offset | size);
    const Record own = static_cast<Record>(base_ + order.current()) << kSiteBits | site;
    auto isOrdered = [&](Record record) { return order.precedes(segmentOf(record), memory_); };
    Rival rival;
    for (uint64_t unit = offset >> shift_; unit < (offset + size) >> shift_; ++unit) {
      auto compare = [&](Record record) {
        if (!isOrdered(record) && rival.segment == 0) [[unlikely]]
          rival = {segmentOf(record), static_cast<uint32_t>(record % image::kMostSites), unit << shift_};
      };
      compare(writes_[unit]);
      if (writes) {
        compare(reads_[unit]);
        if (keepsSecondReader_)
          compare(secondReads_[unit]);
        writes_[unit] = own;
      } else if (isOrdered(reads_[unit])) {
        reads_[unit] = own;
      } else if (keepsSecondReader_ && isOrdered(secondReads_[unit])) {
        secondReads_[unit] = own;
      }
    }
    return rival;
  }

private:
  /// A segment, counted over all launches, above a site.
  using Record = uint64_t;
  static constexpr unsigned kSiteBits = 20;
  static_assert(image::kMostSites == 1U << kSiteBits);

  Segment segmentOf(Record record) const { return static_cast<Segment>(record >> kSiteBits) - base_; }
  uint64_t unitCount() const { return (size_ >> shift_) + 1; }
  /// Goes over to units that divide `bytes`.
  void refine(uint64_t bytes);

  uint64_t size_;
  Fences memory_;
  unsigned shift_ = 2;
  bool keepsSecondReader_ = false;
  Segment base_ = 0;
  ZeroedArray<Record> writes_;
  ZeroedArray<Record> reads_;
  ZeroedArray<Record> secondReads_;
};

} // namespace reamp::runtime::checked
