#include "runtime/devices/checked/warp.h"

#include <bit>

namespace reamp::runtime::checked {
namespace {

void forEachLane(uint32_t lanes, const auto& take) {
  for (; lanes != 0; lanes &= lanes - 1)
    take(static_cast<uint32_t>(std::countr_zero(lanes)));
}

} // namespace

// Lanes with the same mask meet even from different lines.
Warp::Meeting Warp::meetingOf(const Request& request, uint32_t alive,
                              std::span<const image::Site> sites) const {
  Meeting meeting{request.site};
  forEachLane(waiting_, [&](uint32_t lane) {
    const Request& other = requests_[lane];
    if (other.mask == request.mask &&
        (request.mask == 0 ? other.site == request.site
                           : sites[other.site].detail == sites[request.site].detail))
      meeting.lanes |= 1U << lane;
  });
  meeting.missing = request.mask & alive & ~meeting.lanes;
  return meeting;
}

Warp::Meeting Warp::meet(uint32_t alive, std::span<const image::Site> sites) {
  Meeting best;
  for (uint32_t left = waiting_; left != 0;) {
    const Meeting next = meetingOf(requests_[std::countr_zero(left)], alive, sites);
    if (best.lanes == 0 || std::pair(next.missing != 0, next.site) < std::pair(best.missing != 0, best.site))
      best = next;
    left &= ~next.lanes;
  }
  uint32_t votes = 0;
  forEachLane(best.lanes, [&](uint32_t lane) { votes |= requests_[lane].value == 0 ? 0 : 1U << lane; });
  forEachLane(best.lanes, [&](uint32_t lane) {
    const uint32_t giver = requests_[lane].lane % image::kWarpSize;
    results_[lane] = sites[best.site].detail == image::Site::Ballot
                         ? votes
                         : requests_[best.lanes >> giver & 1 ? giver : lane].value;
  });
  waiting_ &= ~best.lanes;
  return best;
}

} // namespace reamp::runtime::checked
