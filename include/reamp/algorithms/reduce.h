// Each chunk gives one value, and those are reduced in turn. No atomic operation takes part, so the order of
// the operations is the same in each run.
#pragma once

#include <reamp/algorithms/functions.h>
#include <reamp/algorithms/tile_prefixes.h>

namespace reamp::detail {

template <class T, class Source, class Op>
struct chunk_reducer {
  void finish(int number, const T& sum) const restrict(amp) {
    sums[number] = before.exists ? static_cast<T>(op(*before.value, sum)) : sum;
  }

  Source source;
  Op op;
  start<T> before;
  array_view<T> sums;
};

template <class T, class Source, class Op>
struct serial_reducer : chunk_reducer<T, Source, Op> {
  void operator()(const chunk& part) const restrict(amp) {
    const Source& source = this->source;
    const Op& op = this->op;
    const unsigned first = part.first;
    const unsigned end = first + part.length;
    T sum = source(first);
    unsigned at = first + 1;
    // The pairs do not wait for the sum.
    for (; sizeof(T) <= 8 && at + 4 <= end; at += 4) {
      const T left = op(source(at), source(at + 1));
      const T right = op(source(at + 2), source(at + 3));
      sum = op(sum, static_cast<T>(op(left, right)));
    }
    for (; at < end; ++at)
      sum = op(sum, source(at));
    this->finish(part.number, sum);
  }
};

// For an operator that commutes. A thread takes every Threads-th element.
template <int Threads, int Rows, class T, class Source, class Op>
struct striding_reducer : chunk_reducer<T, Source, Op> {
  void operator()(const chunk& part, unsigned thread, const tile_barrier& barrier) const restrict(amp) {
    tile_static tile_prefixes<T, Threads> prefixes;
    const Source& source = this->source;
    const Op& op = this->op;
    const auto [number, first, length] = part;
    const unsigned whole = length - length % (Threads * Rows);

    T sum = source(first + lesser(thread, length - 1));
    // A core fetches several streams faster than one.
    constexpr bool spreads_rows = Threads < tile_threads;
    const unsigned pitch = spreads_rows ? whole / Rows : Threads;
    for (unsigned done = 0; done < (spreads_rows ? pitch : whole);
         done += spreads_rows ? Threads : Threads * Rows) {
      T column = source(first + done + thread);
      for (int row = 1; row < Rows; ++row)
        column = op(column, source(first + done + row * pitch + thread));
      sum = done == 0 ? column : static_cast<T>(op(sum, column));
    }
    for (unsigned at = (whole == 0 ? Threads : whole) + thread; at < length; at += Threads)
      sum = op(sum, source(first + at));

    prefixes.compute(thread, sum, op, barrier);
    if (thread == 0)
      this->finish(number, prefixes.through(lesser(length, Threads) - 1, op));
  }
};

template <class T, class Source, class Op>
struct ordered_reducer : chunk_reducer<T, Source, Op> {
  void operator()(const chunk& part, unsigned thread, const tile_barrier& barrier) const restrict(amp) {
    constexpr int items = thread_items<T>;
    tile_static slot<T> tile[tile_items<T>];
    tile_static tile_prefixes<T> prefixes;
    const Op& op = this->op;
    const auto [number, first, length] = part;

    T sum = this->source(first);
    for (unsigned done = 0; done < length; done += tile_items<T>) {
      const unsigned present = lesser(length - done, tile_items<T>);
      load_tile<items>(tile, this->source, first + done, present, thread, barrier);
      T own = *tile[thread * items];
      for (int i = 1; i < items; ++i)
        if (thread * items + i < present)
          own = op(own, *tile[thread * items + i]);
      prefixes.compute(thread, own, op, barrier);
      const T part = prefixes.through((present - 1) / items % tile_threads, op);
      sum = done == 0 ? part : static_cast<T>(op(sum, part));
    }
    if (thread == 0)
      this->finish(number, sum);
  }
};

// Gives each chunk's sum, with `before` in front.
template <class T, class Source, class Op>
array_view<T> reduce_chunks(const place& where, const chunks& parts, const Source& source, const Op& op,
                            const start<T>& before = {}) {
  const chunk_reducer<T, Source, Op> job{source, op, before, array_view<T>(parts.count())};
  if constexpr (fits_tiles<T> && commutes<Op, T>) {
    if (where.is_cpu)
      for_each_chunk_on_core<core_lanes>(where, parts, striding_reducer<core_lanes, 4, T, Source, Op>{job});
    else
      for_each_chunk_in_tile(where, parts,
                             striding_reducer<tile_threads, thread_items<T>, T, Source, Op>{job}, backwards);
  } else if (where.is_cpu || !fits_tiles<T>) {
    for_each_chunk<!fits_tiles<T>>(where, parts, serial_reducer<T, Source, Op>{job});
  } else if constexpr (fits_tiles<T>) {
    for_each_chunk_in_tile(where, parts, ordered_reducer<T, Source, Op>{job}, backwards);
  }
  return job.sums;
}

template <class T>
T value_of(const array_view<T>& single) {
  slot<T> value;
  Concurrency::copy(single, std::addressof(*value));
  return *value;
}

template <class T, class Source, class Op>
T reduce_all(const place& where, unsigned total, const Source& source, const Op& op, const start<T>& before) {
  const chunks parts = chunks_for<T>(where, total, 2 * tile_items<int>);
  if (parts.count() == 1)
    return detail::value_of(reduce_chunks(where, parts, source, op, before));
  return reduce_all(where, parts.count(), elements<T>{reduce_chunks<T>(where, parts, source, op)}, op,
                    before);
}

template <class T>
struct numbered {
  T value;
  unsigned number;
};

// Of equal values, the earlier wins.
template <class Less>
struct least {
  template <class T>
  numbered<T> operator()(const numbered<T>& a, const numbered<T>& b) const restrict(amp) {
    const bool takes_b =
        b.number < a.number ? !less(a.value, b.value) : static_cast<bool>(less(b.value, a.value));
    return takes_b ? b : a;
  }

  Less less;
};

template <class Less, class T>
constexpr bool commutes<least<Less>, T> = true;

template <class T, class Less>
unsigned find_least(const place& where, const array_view<const T>& line, const Less& less) {
  const auto source = [=](unsigned at) restrict(amp) {
    return numbered<T>{line[static_cast<int>(at)], at};
  };
  return reduce_all<numbered<T>>(where, line.extent[0], source, least<Less>{less}, {}).number;
}

} // namespace reamp::detail
