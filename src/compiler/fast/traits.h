#pragma once

#include "compiler/kernel/kernel_form.h"

#include <array>

namespace reamp::compiler::fast {

/// What decides how many points a thread should take, and along which axes.
struct Traits {
  struct Axis {
    /// Not counting one that ends at a literal, such as that which fills a tile's halo.
    bool hasDivergentLoop = false;
    /// Whether neighbours along it load some of the same elements in a loop.
    bool sharesInLoop = false;
    /// Whether they share a load, anywhere, that neighbours along the other axis do not.
    bool sharesRows = false;
    /// The accesses to buffers that go from element to element along it, and those that jump by a pitch.
    unsigned contiguous = 0;
    unsigned jumping = 0;
  };

  std::array<Axis, 2> axes;
  unsigned cost = 0;    ///< In instructions, without index arithmetic, which points share.
  unsigned loads = 0;   ///< From buffers.
  unsigned carried = 0; ///< The most registers that a loop keeps for each point.
  bool hasLoop = false;
  bool loadsInLoop = false; ///< From buffers.
  bool hasBarrier = false;
};

Traits findTraits(KernelForm& kernel);

} // namespace reamp::compiler::fast
