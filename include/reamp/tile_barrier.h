// Synchronisation among the threads of one tile.
#pragma once

#include <reamp/detail/intrinsics.h>
#include <reamp/detail/kernel_entry.h>
#include <reamp/detail/namespace.h>

namespace Concurrency {

class tile_barrier {
public:
  void wait() const restrict(amp) { __reamp_barrier(reamp_detail::fence_all); }
  void wait_with_all_memory_fence() const restrict(amp) { __reamp_barrier(reamp_detail::fence_all); }
  void wait_with_global_memory_fence() const restrict(amp) { __reamp_barrier(reamp_detail::fence_global); }
  void wait_with_tile_static_memory_fence() const restrict(amp) { __reamp_barrier(reamp_detail::fence_tile); }

private:
  template <int Rank, int X, int Y, int Z>
  friend struct reamp_detail::kernel_thread;

  tile_barrier() restrict(cpu, amp) {}
};

// These order memory without waiting, so they may stand in divergent code.
inline void all_memory_fence(const tile_barrier&) restrict(amp) {
  __reamp_fence(reamp_detail::fence_all);
}

inline void global_memory_fence(const tile_barrier&) restrict(amp) {
  __reamp_fence(reamp_detail::fence_global);
}

inline void tile_static_memory_fence(const tile_barrier&) restrict(amp) {
  __reamp_fence(reamp_detail::fence_tile);
}

} // namespace Concurrency
