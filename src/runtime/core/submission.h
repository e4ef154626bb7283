#pragma once

#include "runtime/core/kernel.h"

namespace reamp::runtime {

struct Submission {
  Kernel& kernel;
  Queue& queue;
  std::span<const char> closure;
  std::span<const int32_t> domain;
  /// One for each slot, and then the other data that the kernel's addresses may lead to. Their places are
  /// chosen.
  std::span<Capture> captures;
  bool exceedsDomain = false; ///< The grid has more threads, which only the general variant runs.
};

/// What the launches of all languages share: it brings the data to the device, and queues the kernel.
void submit(const Submission& submission);

} // namespace reamp::runtime
