// Deep copies among arrays, views and iterators, in row-major order.
#pragma once

#include <reamp/array.h>

namespace Concurrency {

// One form of copy and its asynchronous twin. `header` and `parameters` are in parentheses.
#define REAMP_DETAIL_UNWRAP(...) __VA_ARGS__
#define REAMP_DETAIL_COPY(header, parameters, function, ...)                                                 \
  template <REAMP_DETAIL_UNWRAP header>                                                                      \
  void copy parameters {                                                                                     \
    reamp_detail::function(__VA_ARGS__, nullptr);                                                            \
  }                                                                                                          \
  template <REAMP_DETAIL_UNWRAP header>                                                                      \
  completion_future copy_async parameters {                                                                  \
    reamp_event* event = nullptr;                                                                            \
    reamp_detail::function(__VA_ARGS__, &event);                                                             \
    return reamp_detail::adopt_event(event);                                                                 \
  }

#define REAMP_DETAIL_WITH_ITERATOR                                                                           \
  (class Iterator, class T, int N, REAMP_DETAIL_REQUIRES(reamp_detail::is_iterator<Iterator>::value))

#define REAMP_DETAIL_COPIES_FROM(...)                                                                        \
  REAMP_DETAIL_COPY((class T, int N), (__VA_ARGS__ from, array<T, N> & to), copy_container, from, to)        \
  REAMP_DETAIL_COPY((class T, int N), (__VA_ARGS__ from, const array_view<T, N>& to), copy_container, from,  \
                    to)                                                                                      \
  REAMP_DETAIL_COPY(REAMP_DETAIL_WITH_ITERATOR, (__VA_ARGS__ from, Iterator out), copy_to_iterator, from, out)

#define REAMP_DETAIL_COPIES_FROM_ITERATORS_TO(...)                                                           \
  REAMP_DETAIL_COPY(REAMP_DETAIL_WITH_ITERATOR, (Iterator first, __VA_ARGS__ to), copy_from_iterator, first, \
                    to)                                                                                      \
  REAMP_DETAIL_COPY(REAMP_DETAIL_WITH_ITERATOR, (Iterator first, Iterator last, __VA_ARGS__ to),             \
                    copy_from_range, first, last, to)

REAMP_DETAIL_COPIES_FROM(const array<T, N>&)
REAMP_DETAIL_COPIES_FROM(const array_view<T, N>&)
REAMP_DETAIL_COPIES_FROM(const array_view<const T, N>&)
REAMP_DETAIL_COPIES_FROM_ITERATORS_TO(array<T, N>&)
REAMP_DETAIL_COPIES_FROM_ITERATORS_TO(const array_view<T, N>&)

#undef REAMP_DETAIL_COPIES_FROM_ITERATORS_TO
#undef REAMP_DETAIL_COPIES_FROM
#undef REAMP_DETAIL_WITH_ITERATOR
#undef REAMP_DETAIL_COPY
#undef REAMP_DETAIL_UNWRAP

} // namespace Concurrency
