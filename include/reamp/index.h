// A point in an N-dimensional space, most significant component first.
#pragma once

#include <reamp/detail/coordinates.h>

namespace Concurrency {

template <int N>
class index : public reamp_detail::coordinates<index<N>, N> {
  typedef reamp_detail::coordinates<index, N> base;

public:
  index() restrict(cpu, amp) {}
  explicit index(int i0) restrict(cpu, amp) : base(i0) {}
  index(int i0, int i1) restrict(cpu, amp) : base(i0, i1) {}
  index(int i0, int i1, int i2) restrict(cpu, amp) : base(i0, i1, i2) {}

  // A template, so that `index<1>(0u)` does not also read as a null pointer.
  template <class Int, REAMP_DETAIL_REQUIRES(reamp_detail::is_int<Int>::value)>
  explicit index(Int* components) restrict(cpu, amp) : base(components) {}
};

} // namespace Concurrency
