#pragma once

#include "peer.h"

#include <span>

namespace bench {

/// Of one launch.
struct Timing {
  double medianSeconds = 0;
  double spread = 0; ///< The distance between the quartiles, as a share of the median.
};

/// Each has been launched before. Times them in turns, so that a change in the machine's load or clock
/// reaches them all alike.
std::vector<Timing> measureInTurns(std::span<const Run> runs, int repeats);

} // namespace bench
