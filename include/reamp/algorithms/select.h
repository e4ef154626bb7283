// copy_if counts first, so that it can refuse an output that is too small before it writes.
#pragma once

#include <reamp/algorithms/scan.h>

namespace reamp::detail {

template <class T, class Predicate>
struct selection {
  unsigned first_place(int number) const restrict(amp) { return number > 0 ? ends[number - 1] : 0; }
  int count() const { return static_cast<int>(value_of(ends.section(parts.count() - 1, 1))); }

  chunks parts;
  array_view<const T> in;
  Predicate keeps;
  array_view<unsigned> ends; // How many are kept up to each chunk's end.
};

template <class T, class Predicate>
selection<T, Predicate> count_selected(const place& where, const array_view<const T>& in,
                                       const Predicate& keeps) {
  const chunks parts = chunks_for<T>(where, in.extent[0]);
  const auto one_if_kept = [=](unsigned at) restrict(amp) {
    return keeps(in[static_cast<int>(at)]) ? 1u : 0u;
  };
  const array_view<unsigned> ends(parts.count());
  scan(where, elements<unsigned>{reduce_chunks<unsigned>(where, parts, one_if_kept, plus<void>())}, ends,
       plus<void>(), {}, scan_kind::inclusive);
  return {parts, in, keeps, ends};
}

template <class T, class Predicate, class Out>
struct serial_selector : selection<T, Predicate> {
  void operator()(const chunk& part) const restrict(amp) {
    const unsigned first = part.first;
    const unsigned end = first + part.length;
    // Each element is written where the next kept one will be, which needs no branch.
    const unsigned last_place = this->ends[part.number];
    for (unsigned at = first, place = this->first_place(part.number); at < end && place < last_place; ++at) {
      const T& element = this->in[static_cast<int>(at)];
      out[static_cast<int>(place)] = element;
      place += this->keeps(element) ? 1 : 0;
    }
  }

  array_view<Out> out;
};

template <class T, class Predicate, class Out>
struct tile_selector : selection<T, Predicate> {
  void operator()(const chunk& part, unsigned thread, const tile_barrier& barrier) const restrict(amp) {
    constexpr int items = thread_items<T>;
    tile_static slot<T> tile[tile_items<T>];
    tile_static tile_prefixes<unsigned> prefixes;
    const auto [number, first, length] = part;

    unsigned place = this->first_place(number);
    for (unsigned done = 0; done < length; done += tile_items<T>) {
      const unsigned present = lesser(length - done, tile_items<T>);
      load_tile<items>(tile, elements<T>{this->in}, first + done, present, thread, barrier);
      slot<T> own[items];
      unsigned marks = 0;
      unsigned kept = 0;
      for (int i = 0; i < items; ++i) {
        *own[i] = *tile[thread * items + i];
        const unsigned mark = thread * items + i < present && this->keeps(*own[i]) ? 1 : 0;
        marks |= mark << i;
        kept += mark;
      }
      prefixes.compute(thread, kept, plus<void>(), barrier);

      unsigned in_tile = prefixes.through(thread, plus<void>()) - kept;
      for (int i = 0; i < items; ++i)
        if (marks >> i & 1)
          *tile[in_tile++] = *own[i];
      const unsigned total = prefixes.total();
      meet(barrier);
      for (unsigned at = thread; at < total; at += tile_threads)
        out[static_cast<int>(place + at)] = *tile[at];
      place += total;
    }
  }

  array_view<Out> out;
};

template <class T, class Predicate, class Out>
void copy_selected(const place& where, const selection<T, Predicate>& chosen, const array_view<Out>& out) {
  if (where.is_cpu || !fits_tiles<T>)
    for_each_chunk<!fits_tiles<T>>(where, chosen.parts, serial_selector<T, Predicate, Out>{chosen, out});
  else if constexpr (fits_tiles<T>)
    for_each_chunk_in_tile(where, chosen.parts, tile_selector<T, Predicate, Out>{chosen, out});
}

} // namespace reamp::detail
