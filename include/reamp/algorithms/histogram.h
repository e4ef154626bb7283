// Each chunk is counted in its tile's own memory, where an atomic operation is cheap.
#pragma once

#include <reamp/algorithms/tile_prefixes.h>

namespace reamp::detail {

template <int Bins>
void count_in(unsigned (&counts)[Bins], unsigned bins, unsigned bin) restrict(amp) {
  if (bin < bins)
    Concurrency::atomic_fetch_inc(&counts[bin % Bins]);
}

// bin_at(place) may give a number beyond the bins, which counts nowhere.
template <int Threads, int Bins, class BinAt>
void count_chunk(unsigned (&counts)[Bins], unsigned bins, const BinAt& bin_at, unsigned first,
                 unsigned length, unsigned thread, const tile_barrier& barrier) restrict(amp) {
  constexpr int rows = Threads == 1 ? 1 : thread_items<unsigned>;
  for (unsigned bin = thread; bin < bins; bin += Threads)
    counts[bin] = 0;
  meet(barrier);
  const unsigned whole = length - length % (Threads * rows);
  for (unsigned done = 0; done < whole; done += Threads * rows) {
    unsigned loaded[rows];
    for (int row = 0; row < rows; ++row)
      loaded[row] = bin_at(first + done + row * Threads + thread);
    for (int row = 0; row < rows; ++row)
      count_in(counts, bins, loaded[row]);
  }
  for (unsigned at = whole + thread; at < length; at += Threads)
    count_in(counts, bins, bin_at(first + at));
  meet(barrier);
}

constexpr int most_tile_bins = 4096;

template <int Threads, class BinAt, class Count>
struct bin_counter {
  void operator()(const chunk& part, unsigned thread, const tile_barrier& barrier) const restrict(amp) {
    tile_static unsigned own[most_tile_bins];
    const unsigned bins = counts.extent[0];
    count_chunk<Threads>(own, bins, bin_at, part.first, part.length, thread, barrier);
    for (unsigned bin = thread; bin < bins; bin += Threads)
      if (own[bin] != 0)
        Concurrency::atomic_fetch_add(&counts[static_cast<int>(bin)], static_cast<Count>(own[bin]));
  }

  BinAt bin_at;
  array_view<Count> counts;
};

template <class T, class BinOf, class Count>
void add_counts(const place& where, const array_view<const T>& in, const BinOf& bin_of,
                const array_view<Count>& counts) {
  const int bins = counts.extent[0];
  auto bin_at = [=](unsigned at) restrict(amp) {
    const auto bin = +bin_of(in[static_cast<int>(at)]);
    static_assert(std::is_integral_v<decltype(bin)>,
                  "reamp::histogram needs an integer for each element's bin");
    return static_cast<unsigned>(sizeof bin <= sizeof bins || (bin >= 0 && bin < decltype(bin)(bins)) ? bin
                                                                                                      : bins);
  };
  if (bins > most_tile_bins)
    parallel_for_each(
        where.view, in.extent, [=](index<1> at) restrict(amp) {
          if (const unsigned bin = bin_at(at[0]); bin < static_cast<unsigned>(bins))
            Concurrency::atomic_fetch_inc(&counts[static_cast<int>(bin)]);
        });
  else if (where.is_cpu)
    for_each_chunk_on_core<1>(where, chunks::of(in.extent[0], 65536, 256),
                              bin_counter<1, decltype(bin_at), Count>{bin_at, counts});
  else
    for_each_chunk_in_tile(where, chunks::of(in.extent[0], tile_items<unsigned>, 2048),
                           bin_counter<tile_threads, decltype(bin_at), Count>{bin_at, counts});
}

} // namespace reamp::detail
