// Makes views from windows, for array and array_view alike.
#pragma once

#include <reamp/detail/container_traits.h>
#include <reamp/detail/internals.h>
#include <reamp/detail/window.h>

namespace Concurrency {
namespace reamp_detail {

template <class T, int N>
array_view<T, N> adopt_window(const window<N>& counted) restrict(cpu, amp) {
  return internals::make<array_view<T, N>>(adopt_reference(), counted);
}

// `container[int]` is a projection, except at rank 1.
template <class T, int N>
struct subscript {
  typedef array_view<T, N - 1> type;

  REAMP_DETAIL_INLINE static type of(const window<N>& whole, int row, bool of_array) restrict(cpu, amp) {
    return reamp_detail::adopt_window<T>(whole.template project<T>(row, of_array));
  }
};

template <class T>
struct subscript<T, 1> {
  typedef T& type;

  REAMP_DETAIL_INLINE static type of(const window<1>& whole, int i, bool of_array) restrict(cpu, amp) {
    return whole.element<T>(index<1>(i), of_array);
  }
};

} // namespace reamp_detail
} // namespace Concurrency
