// clang-format off
#include <amp.h>

using namespace concurrency;

using Thread = tiled_index<16>;

void wait(Thread t) restrict(amp) {
  t.barrier.wait_with_global_memory_fence();       // error: not every thread of a tile is sure to reach this barrier [C3561]
}
void waitIf(bool wanted, const tile_barrier& barrier) restrict(amp) {
  if (wanted)                                      // note: this condition depends on the thread's local or global index
    barrier.wait();                                // error: [C3561]
}
int lane(const index<1>& point) restrict(amp) { return point[0] % 4; }
bool isFirst(Thread t) restrict(amp) {
  if (t.local[0] == 0)
    return true;
  return false;
}

void divergent(array_view<int> view, int n) {
  const auto tiles = view.extent.tile<16>();
  parallel_for_each(tiles, [=](Thread t) restrict(amp) {
    if (t.local[0] < n) t.barrier.wait();          // error: [C3561]
    if (t.global[0] < n) {} else wait(t);          // note: 'wait' is called here, by the kernel
    waitIf(t.local[0] == 0, t.barrier);
    for (int i = t.local[0]; i < n; i += 16) t.barrier.wait();                // error: [C3561]
    for (int i = 0; i < n; ++i) { t.barrier.wait(); if (i == lane(t)) break; } // error: [C3561]
    for (int i = 0; i < n; ++i) { if (isFirst(t)) continue; t.barrier.wait(); } // error: [C3561]
    switch (t.local[0]) { case 1: t.barrier.wait(); }                         // error: [C3561]
    t.local[0] > 0 && (t.barrier.wait(), true);    // error: [C3561]
    int count = 0;
    if (t.local[0] > 3) count = 2;
    do t.barrier.wait(); while (count-- > 0);      // error: [C3561]
    int late = 0;
    for (int i = 0; i < n; ++i) { if (late) t.barrier.wait(); late = t.local[0]; } // error: [C3561]
    if (!view.extent.contains(t.global + 1)) return;
    t.barrier.wait();                              // error: [C3561]
  });
}

int firstAbove(int limit, int n) restrict(amp) {
  for (int i = 0; i < n; ++i)
    if (i > limit)
      return i;
  return n;
}
void reset(int& value) restrict(amp) { value = 0; }

// None of these is refused.
void uniform(array_view<int> view, int n) {
  parallel_for_each(view.extent.tile<16>(), [=](Thread t) restrict(amp) {
    tile_static int shared[16];
    int i = t.local[0];
    if (i < n) shared[i] = firstAbove(i, n);
    for (i = 0; i < n; ++i) {
      for (int j = 0; j < n; ++j) if (j == t.local[0]) break;
      switch (t.local[0]) { case 0: break; default: tile_static_memory_fence(t.barrier); }
      t.barrier.wait();
    }
    tile_static int flag;
    int& first = shared[0];
    if (t.local[0] == 0) flag = first = 1;
    t.barrier.wait();
    if (flag || first) t.barrier.wait();
    if (t.tile[0] == n || t.tile_origin[0] == n) t.barrier.wait();
    if (shared[t.local[0]] || view[t.global]) t.barrier.wait();
    struct { int lane, rounds; } state = {t.local[0], n};
    while (state.rounds-- > 0) t.barrier.wait();
    int cleared = t.local[0];
    reset(cleared);
    int left = 0;
    if (n == 0) { left = t.local[0]; return; }
    if (cleared || left || (sizeof(int) == 1 && t.local[0])) t.barrier.wait();
  });
}
