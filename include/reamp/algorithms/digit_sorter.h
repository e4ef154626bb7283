#pragma once

#include <reamp/algorithms/functions.h>
#include <reamp/algorithms/tile_prefixes.h>

namespace reamp::detail {

// Sorts a tile's words by their lowest byte, stably, four bits at a time. It must be tile_static.
class digit_sorter {
  // Then four bits hold a thread's count of each value.
  static constexpr int items = thread_items<unsigned>;
  static_assert(items < 16);
  // A mask spares the test of each index.
  static constexpr unsigned room = 4096;
  // Each word has two counts: of the value k below, and of k + 8 above.
  static constexpr int words = 8;

public:
  static constexpr unsigned size = tile_items<unsigned>;

  unsigned& operator[](unsigned at) restrict(amp) { return tokens_[at % room]; }

  void sort(unsigned thread, const tile_barrier& barrier) restrict(amp) {
    meet(barrier);
    sort_by_four_bits(0, thread, barrier);
    sort_by_four_bits(4, thread, barrier);
  }

  // How many have a lower byte, once they are sorted.
  unsigned count_below(unsigned digit) restrict(amp) {
    unsigned count = 0;
    for (unsigned step = room / 2; step > 0; step /= 2) {
      const unsigned more = lesser(count + step, size);
      count = ((*this)[more - 1] & 255) < digit ? more : count;
    }
    return count;
  }

private:
  // A gap after each 32 words spreads both a row's and a column's over the banks.
  static unsigned spread(unsigned at) restrict(amp) { return at + at / 32; }

  unsigned& count_of(unsigned word, unsigned thread) restrict(amp) {
    return counts_[word * spread(tile_threads) + spread(thread)];
  }

  void sort_by_four_bits(unsigned shift, unsigned thread, const tile_barrier& barrier) restrict(amp) {
    unsigned own[items];
    unsigned both = 0;
    unsigned upper = 0;
    for (int i = 0; i < items; ++i) {
      own[i] = tokens_[thread * items + i];
      const unsigned one = 1u << (own[i] >> shift & 7) * 4;
      both += one;
      upper += own[i] >> shift & 8 ? one : 0;
    }
    for (int word = 0; word < words; ++word)
      count_of(word, thread) = ((both - upper) >> 4 * word & 15) | (upper >> 4 * word & 15) << 16;
    meet(barrier);

    turn_counts_into_places(thread, barrier);
    for (int i = 0; i < items; ++i) {
      unsigned& places = count_of(own[i] >> shift & 7, thread);
      const unsigned half = (own[i] >> shift & 8) * 2;
      const unsigned old = places;
      places = old + (1u << half);
      (*this)[old >> half] = own[i];
    }
    meet(barrier);
  }

  void turn_counts_into_places(unsigned thread, const tile_barrier& barrier) restrict(amp) {
    const unsigned first = spread(thread * words);
    unsigned earlier[words];
    unsigned sum = 0;
    for (int i = 0; i < words; ++i) {
      earlier[i] = sum;
      sum += counts_[first + i];
    }
    prefixes_.compute(thread, sum, plus<void>(), barrier);
    const unsigned before = prefixes_.through(thread, plus<void>()) - sum + (prefixes_.total() << 16);
    for (int i = 0; i < words; ++i)
      counts_[first + i] = before + earlier[i];
    meet(barrier);
  }

  unsigned tokens_[room];
  unsigned counts_[words * (tile_threads + tile_threads / 32)];
  tile_prefixes<unsigned> prefixes_;
};

} // namespace reamp::detail
