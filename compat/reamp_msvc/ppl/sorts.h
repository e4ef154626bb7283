#pragma once

#include <reamp_msvc/ppl/loops.h>

namespace Concurrency {
namespace reamp_detail {

template <class Iterator>
using element_of = typename std::iterator_traits<Iterator>::value_type;

// Gives each thread a part to `sort`, and merges the parts.
template <class Iterator, class Less, class Sort>
void sort_halves(Iterator first, Iterator last, const Less& less, std::size_t chunk_size, unsigned threads,
                 const Sort& sort) {
  if (threads <= 1 || static_cast<std::size_t>(last - first) <= chunk_size)
    return sort(first, last);
  const Iterator middle = first + (last - first) / 2;
  Concurrency::parallel_invoke(
      [&] { reamp_detail::sort_halves(first, middle, less, chunk_size, (threads + 1) / 2, sort); },
      [&] { reamp_detail::sort_halves(middle, last, less, chunk_size, (threads + 1) / 2, sort); });
  std::inplace_merge(first, middle, last, less);
}

struct own_key {
  template <class Integer>
  Integer operator()(Integer value) const {
    return value;
  }
};

} // namespace reamp_detail

template <class Iterator, class Less = std::less<reamp_detail::element_of<Iterator>>>
void parallel_sort(const Iterator& first, const Iterator& last, const Less& less = Less(),
                   std::size_t chunk_size = 2048) {
  reamp_detail::sort_halves(first, last, less, chunk_size, reamp_detail::thread_limit(),
                            [&](Iterator begin, Iterator end) { std::sort(begin, end, less); });
}

template <class Iterator, class Less = std::less<reamp_detail::element_of<Iterator>>>
void parallel_buffered_sort(const Iterator& first, const Iterator& last, const Less& less = Less(),
                            std::size_t chunk_size = 2048) {
  Concurrency::parallel_sort(first, last, less, chunk_size);
}

// Like a radix sort, it is stable.
template <class Iterator, class Key = reamp_detail::own_key>
void parallel_radixsort(const Iterator& first, const Iterator& last, const Key& key = Key(),
                        std::size_t chunk_size = 2048) {
  typedef reamp_detail::element_of<Iterator> element;
  const auto less = [&](const element& left, const element& right) { return key(left) < key(right); };
  reamp_detail::sort_halves(first, last, less, chunk_size, reamp_detail::thread_limit(),
                            [&](Iterator begin, Iterator end) { std::stable_sort(begin, end, less); });
}

} // namespace Concurrency
