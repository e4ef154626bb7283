// The sources that have a replica on a GPU which is not their home. Such data has to leave the GPU twice
// over:
//
// When its memory is full, the copies that were used longest ago make room.
//
// A global view writes its data back after main. If it is older than the GPU's driver, the driver's own exit
// handler has run by then. So a handler of ours, which runs before the driver's, moves the data off the GPU.
//
// Both leave the program's memory alone. The program may be changing it, or it may be gone.
#pragma once

#include "runtime/support/error.h"

#include <cstdint>

namespace reamp::runtime {

class Accelerator;
class Source;

/// To be called once the accelerator's driver has started.
void noteCachedCopy(Source& source, Accelerator& accelerator);

void forgetCachedCopies(Source& source) noexcept;

/// Frees at least so many bytes if it can, and returns whether it freed any. It passes over the sources that
/// a thread holds.
bool evictCachedCopies(Accelerator& accelerator, uint64_t bytes);

/// Repeats an action that fails for lack of memory, for as long as evicting makes room.
auto withRoom(Accelerator& accelerator, uint64_t bytes, const auto& action) {
  for (;;) {
    try {
      return action();
    } catch (const Error& error) {
      if (error.status() != REAMP_OUT_OF_MEMORY || !evictCachedCopies(accelerator, bytes))
        throw;
    }
  }
}

} // namespace reamp::runtime
