#pragma once

#include "image/kernel_image.h"

namespace reamp::runtime::checked {

/// The lanes of one warp that wait at a shuffle, a vote or a `__syncwarp`. Sets of lanes are masks.
class Warp {
public:
  struct Request {
    uint32_t site;
    uint32_t mask; ///< 0 for the lanes that are at this site.
    uint32_t value;
    uint32_t lane;
  };

  struct Meeting {
    uint32_t site = 0;
    uint32_t lanes = 0;
    uint32_t missing = 0; ///< Named by the mask, and waiting for something else.
  };

  void arrive(uint32_t lane, const Request& request) {
    requests_[lane] = request;
    waiting_ |= 1U << lane;
  }
  bool isWaiting() const { return waiting_ != 0; }

  /// Carries out the earliest operation that has all its lanes, or else the earliest.
  Meeting meet(uint32_t alive, std::span<const image::Site> sites);
  uint32_t resultOf(uint32_t lane) const { return results_[lane]; }

private:
  Meeting meetingOf(const Request& request, uint32_t alive, std::span<const image::Site> sites) const;

  uint32_t waiting_ = 0;
  std::array<Request, image::kWarpSize> requests_{};
  std::array<uint32_t, image::kWarpSize> results_{};
};

} // namespace reamp::runtime::checked
