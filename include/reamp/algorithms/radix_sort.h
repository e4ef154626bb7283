// A stable sort of numbers by their bytes, the lowest first. Each pass counts the byte's values in each
// chunk, turns the counts into places, and moves the elements there.
#pragma once

#include <reamp/algorithms/digit_sorter.h>
#include <reamp/algorithms/histogram.h>
#include <reamp/algorithms/merge_sort.h>
#include <reamp/algorithms/scan.h>

namespace reamp::detail {

constexpr int digits = 256;
static_assert(digits == tile_threads);

// A key's bits, so that the types of one size share their kernels.
template <int Words, bool IsReal>
struct radix_key {
  unsigned words[Words];
};

// One byte of a key, as a number that rises with the wanted order.
struct digit_rule {
  template <int Words, bool IsReal>
  unsigned of(const radix_key<Words, IsReal>& key) const restrict(amp) {
    const unsigned lower = Words > 1 ? key.words[0] : 0;
    unsigned upper = key.words[Words - 1];
    // A sort must not tell -0 from 0.
    if (IsReal && (upper << 1 | lower) == 0)
      upper = 0;
    const unsigned word = Words > 1 && shift < 32 ? lower : upper;
    return (word >> shift % 32 ^ (IsReal && upper >> 31 ? flip_of_negative : flip)) & 255;
  }

  unsigned shift;
  unsigned flip;
  unsigned flip_of_negative;
};

template <class Key, class Values>
struct radix_pass {
  unsigned& entry(unsigned digit, int number) const restrict(amp) {
    return table[static_cast<int>(digit) * chunk_count + number];
  }

  int chunk_count;
  digit_rule rule;
  moving<Key> keys;
  Values values;
  array_view<unsigned> table; // Counts, and then places: by digit, and within that by chunk.
};

template <int Threads, class Key>
struct digit_counter : radix_pass<Key, no_values> {
  void operator()(const chunk& part, unsigned thread, const tile_barrier& barrier) const restrict(amp) {
    tile_static unsigned counts[digits];
    const digit_rule rule = this->rule;
    const moving<Key> keys = this->keys;
    count_chunk<Threads>(
        counts, digits, [=](unsigned at) { return rule.of(keys[at]); }, part.first, part.length, thread,
        barrier);
    for (unsigned digit = thread; digit < digits; digit += Threads)
      this->entry(digit, part.number) = counts[digit];
  }
};

template <class Key, class Values>
struct serial_scatterer : radix_pass<Key, Values> {
  void operator()(const chunk& part) const restrict(amp) {
    tile_static unsigned places[digits];
    for (unsigned digit = 0; digit < digits; ++digit)
      places[digit] = this->entry(digit, part.number);
    const unsigned end = part.first + part.length;
    for (unsigned at = part.first; at < end; ++at) {
      const Key key = this->keys[at];
      const unsigned place = places[this->rule.of(key)]++;
      this->keys.to[static_cast<int>(place)] = key;
      this->values.move(at, place);
    }
  }
};

// A tile is sorted first, so that neighbouring threads write to neighbouring places. What it sorts are tokens
// with the digit in their lowest byte. Above that is the rest of a lone integer, or else the element's place.
template <class Key, class Values>
struct tile_scatterer : radix_pass<Key, Values> {
  static constexpr bool carries_key =
      std::is_same_v<Key, radix_key<1, false>> && std::is_same_v<Values, no_values>;

  void operator()(const chunk& part, unsigned thread, const tile_barrier& barrier) const restrict(amp) {
    constexpr int items = thread_items<unsigned>;
    tile_static digit_sorter tokens;
    tile_static unsigned starts[digits];
    tile_static unsigned shifts[digits];
    const unsigned end = part.first + part.length;

    unsigned next_place = this->entry(thread, part.number);
    for (unsigned first = part.first; first < end; first += digit_sorter::size) {
      const unsigned present = lesser(end - first, digit_sorter::size);
      Key loaded[items];
      for (int i = 0; i < items; ++i)
        loaded[i] = this->keys[first + lesser(i * tile_threads + thread, present - 1)];
      for (int i = 0; i < items; ++i) {
        const unsigned at = i * tile_threads + thread;
        tokens[at] = at < present ? token_of(loaded[i], at) : ~0u;
      }
      tokens.sort(thread, barrier);

      const unsigned start = starts[thread] = tokens.count_below(thread);
      shifts[thread] = next_place - start;
      meet(barrier);
      next_place += (thread + 1 < digits ? starts[(thread + 1) % digits] : digit_sorter::size) - start;
      for (int i = 0; i < items; ++i)
        if (const unsigned at = i * tile_threads + thread; at < present)
          deliver(tokens[at], first, shifts[tokens[at] & 255] + at);
    }
  }

  unsigned token_of(const Key& key, unsigned at) const restrict(amp) {
    return carries_key ? __builtin_rotateright32(key.words[0], this->rule.shift) ^ this->rule.flip
                       : at << 8 | this->rule.of(key);
  }

  void deliver(unsigned token, unsigned first, unsigned place) const restrict(amp) {
    if constexpr (carries_key) {
      this->keys.to[static_cast<int>(place)] = {
          {__builtin_rotateleft32(token ^ this->rule.flip, this->rule.shift)}};
    } else {
      this->keys.move(first + (token >> 8), place);
      this->values.move(first + (token >> 8), place);
    }
  }
};

template <class Number, class Values>
void radix_sort(const place& where, const array_view<Number>& line, const Values& values, bool descends) {
  using key = radix_key<sizeof(Number) / 4, std::is_floating_point_v<Number>>;
  const chunks parts =
      where.is_cpu ? chunks::of(line.extent[0], 65536, 256) : chunks_for<unsigned>(where, line.extent[0]);
  const array_view<unsigned> counts(digits * parts.count());
  const array_view<unsigned> places(counts.extent);
  radix_pass<key, Values> pass{
      parts.count(), {}, moving<key>::of(line.template reinterpret_as<key>()), values, places};
  for (unsigned shift = 0; shift < 8 * sizeof(Number); shift += 8) {
    const unsigned sign = std::is_signed_v<Number> && shift + 8 == 8 * sizeof(Number) ? 128 : 0;
    pass.rule = {shift, descends ? sign ^ 255 : sign, descends ? 0u : 255u};
    const radix_pass<key, no_values> counting{parts.count(), pass.rule, pass.keys, {}, counts};
    if (where.is_cpu)
      for_each_chunk_on_core<1>(where, parts, digit_counter<1, key>{counting});
    else
      for_each_chunk_in_tile(where, parts, digit_counter<tile_threads, key>{counting});
    scan(where, elements<unsigned>{counts}, places, plus<void>(), start<unsigned>(0), scan_kind::exclusive);
    if (where.is_cpu)
      for_each_chunk<false>(where, parts, serial_scatterer<key, Values>{pass});
    else
      for_each_chunk_in_tile(where, parts, tile_scatterer<key, Values>{pass});
    pass.keys.turn();
    pass.values.turn();
  }
}

template <class Key, class Values, class Less>
void sort_line(const place& where, const array_view<Key>& line, const Values& values, const Less& order) {
  constexpr bool ascends = std::is_same_v<Less, less<void>> || std::is_same_v<Less, less<Key>>;
  constexpr bool descends = std::is_same_v<Less, greater<void>> || std::is_same_v<Less, greater<Key>>;
  if constexpr (std::is_arithmetic_v<Key> && sizeof(Key) % 4 == 0 && (ascends || descends))
    radix_sort(where, line, values, descends);
  else
    merge_sort(where, line, values, order);
}

} // namespace reamp::detail
