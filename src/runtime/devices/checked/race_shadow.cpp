#include "runtime/devices/checked/race_shadow.h"

#include <bit>

namespace reamp::runtime::checked {

void RaceShadow::begin(bool hasWeakBarriers) {
  // Half of the numbers last a launch for days.
  if (!writes_.data() || base_ > Segment{1} << (63 - kSiteBits)) {
    reads_ = ZeroedArray<Record>(unitCount());
    writes_ = ZeroedArray<Record>(unitCount());
    secondReads_ = {};
    base_ = 0;
  }
  if (hasWeakBarriers && !secondReads_.data())
    secondReads_ = ZeroedArray<Record>(unitCount());
  keepsSecondReader_ = hasWeakBarriers;
}

void RaceShadow::refine(uint64_t bytes) {
  const unsigned shift = std::countr_zero(bytes);
  const uint64_t parts = uint64_t{1} << (shift_ - shift);
  auto refined = [&](const ZeroedArray<Record>& coarse) {
    if (!coarse.data())
      return ZeroedArray<Record>();
    ZeroedArray<Record> fine(unitCount() * parts);
    for (uint64_t unit = 0; unit < unitCount(); ++unit)
      if (segmentOf(coarse[unit]) > 0)
        std::fill_n(&fine[unit * parts], parts, coarse[unit]);
    return fine;
  };
  std::tie(writes_, reads_, secondReads_) =
      std::tuple(refined(writes_), refined(reads_), refined(secondReads_));
  shift_ = shift;
}

} // namespace reamp::runtime::checked
