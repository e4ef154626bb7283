// What the threads of a tile do together. It takes barriers alone, which mean the same on every device.
#pragma once

#include <reamp/algorithms/chunks.h>

namespace reamp::detail {

inline void meet(const tile_barrier& barrier) restrict(amp) {
  barrier.wait_with_tile_static_memory_fence();
}

// Combines one value from each thread, in their order: first along the rows of a square, then down it.
// It must be tile_static, and a barrier must lie between its last use and the next `compute`.
template <class T, int Threads = tile_threads>
class tile_prefixes {
  static constexpr unsigned side = Threads == core_lanes ? 4 : 16;
  static_assert(side * side == Threads);

public:
  template <class Op>
  void compute(unsigned thread, const T& own, const Op& op, const tile_barrier& barrier) restrict(amp) {
    *rows_[place_of(thread)] = own;
    meet(barrier);
    if (thread < side)
      *ends_[thread] = accumulate(&rows_[thread * (side + 1)], op);
    meet(barrier);
    if (thread == 0)
      accumulate(ends_, op);
    meet(barrier);
  }

  // Of the threads up to this one, and with it.
  template <class Op>
  T through(unsigned thread, const Op& op) const restrict(amp) {
    const T in_row = *rows_[place_of(thread)];
    return thread < side ? in_row : static_cast<T>(op(*ends_[(thread / side - 1) % side], in_row));
  }

  T total() const restrict(amp) { return *ends_[side - 1]; }

private:
  // A gap after each row puts the rows into different banks.
  static unsigned place_of(unsigned thread) restrict(amp) { return thread + thread / side; }

  template <class Op>
  static T accumulate(slot<T>* row, const Op& op) restrict(amp) {
    T sum = *row[0];
    for (unsigned i = 1; i < side; ++i)
      *row[i] = sum = op(sum, *row[i]);
    return sum;
  }

  slot<T> rows_[Threads + side];
  slot<T> ends_[side];
};

// Loads in the order that a GPU's memory likes, so that each thread can then take neighbours. The last
// element fills the places after `length`, so an operator meets only real values.
template <int Items, class T, class Source>
void load_tile(slot<T>* tile, const Source& source, unsigned first, unsigned length, unsigned thread,
               const tile_barrier& barrier) restrict(amp) {
  slot<T> loaded[Items];
  if (length == Items * tile_threads)
    for (int i = 0; i < Items; ++i)
      *loaded[i] = source(first + i * tile_threads + thread);
  else
    for (int i = 0; i < Items; ++i)
      *loaded[i] = source(first + lesser(i * tile_threads + thread, length - 1));
  for (int i = 0; i < Items; ++i)
    *tile[i * tile_threads + thread] = *loaded[i];
  meet(barrier);
}

template <int Items, class T>
void store_tile(const slot<T>* tile, const array_view<T>& out, unsigned first, unsigned length,
                unsigned thread) restrict(amp) {
  if (length < Items * tile_threads) {
    for (unsigned at = thread; at < length; at += tile_threads)
      out[static_cast<int>(first + at)] = *tile[at];
    return;
  }
  slot<T> stored[Items];
  for (int i = 0; i < Items; ++i)
    *stored[i] = *tile[i * tile_threads + thread];
  for (int i = 0; i < Items; ++i)
    out[static_cast<int>(first + i * tile_threads + thread)] = *stored[i];
}

} // namespace reamp::detail
