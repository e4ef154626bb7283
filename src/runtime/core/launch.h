#pragma once

#include "runtime/core/queue.h"

namespace reamp::runtime {

struct LaunchRequest {
  const reamp_kernel& kernel;
  std::span<const char> closure;
  std::span<const int32_t> domain;
  Queue* queue;             ///< Null lets the captured arrays decide.
  Queue& (*defaultQueue)(); ///< Called only if they do not.
};

/// parallel_for_each. A request that is refused changes no data. The usual launch allocates nothing, and on a
/// device that works in place it takes no lock either.
void launch(const LaunchRequest& request);

} // namespace reamp::runtime
