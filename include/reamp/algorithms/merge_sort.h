// A stable sort for any order. Each pass merges pairs of runs. A thread makes one piece of the output, and
// finds by bisection where that begins in the two runs.
#pragma once

#include <reamp/algorithms/chunks.h>

namespace reamp::detail {

// A pass of a sort moves the elements from one line to the other.
template <class T>
struct moving {
  static moving of(const array_view<T>& line) { return {line, array_view<T>(line.extent)}; }

  void move(unsigned old_place, unsigned new_place) const restrict(amp) {
    to[static_cast<int>(new_place)] = from[static_cast<int>(old_place)];
  }
  const T& operator[](unsigned at) const restrict(amp) { return from[static_cast<int>(at)]; }
  void turn() { std::swap(from, to); }

  array_view<T> from;
  array_view<T> to;
};

struct no_values {
  void move(unsigned, unsigned) const restrict(amp) {}
  void turn() {}
};

template <class Key, class Values, class Less>
struct merger {
  void operator()(const chunk& part) const restrict(amp) {
    const unsigned end = part.first + part.length;
    for (unsigned place = part.first; place < end;) {
      const unsigned first = place & ~(2 * run - 1);
      const unsigned middle = first + lesser(run, parts.total - first);
      const unsigned last = middle + lesser(run, parts.total - middle);
      unsigned left = first + taken_from_left(first, middle, last, place - first);
      unsigned right = middle + (place - left);
      for (const unsigned stop = lesser(end, last); place < stop; ++place) {
        const bool is_right_less = less(keys[lesser(right, last - 1)], keys[lesser(left, middle - 1)]);
        const bool takes_right = (left == middle) | ((right < last) & is_right_less);
        keys.move(takes_right ? right : left, place);
        values.move(takes_right ? right : left, place);
        right += takes_right ? 1 : 0;
        left += takes_right ? 0 : 1;
      }
    }
  }

  // Among the first `count` of the merged runs.
  unsigned taken_from_left(unsigned first, unsigned middle, unsigned last, unsigned count) const
      restrict(amp) {
    unsigned low = count - lesser(count, last - middle);
    for (unsigned high = lesser(count, middle - first); low < high;) {
      const unsigned guess = low + (high - low) / 2;
      if (less(keys[middle + count - guess - 1], keys[first + guess]))
        high = guess;
      else
        low = guess + 1;
    }
    return low;
  }

  chunks parts;
  unsigned run;
  moving<Key> keys;
  Values values;
  Less less;
};

template <class Key, class Values, class Less>
void merge_sort(const place& where, const array_view<Key>& line, const Values& values, const Less& less) {
  const unsigned total = line.extent[0];
  const chunks parts = where.is_cpu ? chunks::of(total, 4096, 1024) : chunks{total, 8};
  merger<Key, Values, Less> pass{parts, 1, moving<Key>::of(line), values, less};
  // After an odd number of passes, one more with a single run brings the elements back.
  for (bool is_away = false; pass.run < total || is_away; is_away = !is_away) {
    for_each_chunk<true>(where, parts, pass);
    pass.keys.turn();
    pass.values.turn();
    pass.run *= pass.run < total ? 2 : 1;
  }
}

} // namespace reamp::detail
