// The size of an N-dimensional space, most significant dimension first.
#pragma once

#include <reamp/index.h>

namespace Concurrency {

template <int D0, int D1 = 0, int D2 = 0>
class tiled_extent;

template <int N>
class extent : public reamp_detail::coordinates<extent<N>, N> {
  typedef reamp_detail::coordinates<extent, N> base;

public:
  extent() restrict(cpu, amp) {}
  explicit extent(int e0) restrict(cpu, amp) : base(e0) {}
  extent(int e0, int e1) restrict(cpu, amp) : base(e0, e1) {}
  extent(int e0, int e1, int e2) restrict(cpu, amp) : base(e0, e1, e2) {}

  // A template, so that `extent<1>(0u)` does not also read as a null pointer.
  template <class Int, REAMP_DETAIL_REQUIRES(reamp_detail::is_int<Int>::value)>
  explicit extent(Int* components) restrict(cpu, amp) : base(components) {}

  unsigned size() const restrict(cpu, amp) {
    unsigned product = 1;
    for (int d = 0; d < N; ++d)
      product *= static_cast<unsigned>((*this)[d]);
    return product;
  }

  bool contains(const index<N>& point) const restrict(cpu, amp) {
    bool inside = true;
    for (int d = 0; d < N; ++d) {
      inside &= point[d] >= 0;
      inside &= point[d] < (*this)[d];
    }
    return inside;
  }

  template <int D0>
  tiled_extent<D0> tile() const restrict(cpu, amp) {
    static_assert(N == 1, "tile<D0>() needs an extent of rank 1 [C2338]");
    return as<tiled_extent<D0>>();
  }

  template <int D0, int D1>
  tiled_extent<D0, D1> tile() const restrict(cpu, amp) {
    static_assert(N == 2, "tile<D0, D1>() needs an extent of rank 2 [C2338]");
    static_assert(D1 > 0, "every dimension of a tile must be positive [C2338]");
    return as<tiled_extent<D0, D1>>();
  }

  template <int D0, int D1, int D2>
  tiled_extent<D0, D1, D2> tile() const restrict(cpu, amp) {
    static_assert(N == 3, "tile<D0, D1, D2>() needs an extent of rank 3 [C2338]");
    static_assert(D1 > 0 && D2 > 0, "every dimension of a tile must be positive [C2338]");
    return as<tiled_extent<D0, D1, D2>>();
  }

  using base::operator+=;
  using base::operator-=;

  extent& operator+=(const index<N>& offset) restrict(cpu, amp) {
    for (int d = 0; d < N; ++d)
      (*this)[d] += offset[d];
    return *this;
  }

  extent& operator-=(const index<N>& offset) restrict(cpu, amp) {
    for (int d = 0; d < N; ++d)
      (*this)[d] -= offset[d];
    return *this;
  }

  extent operator+(const index<N>& offset) const restrict(cpu, amp) { return extent(*this) += offset; }
  extent operator-(const index<N>& offset) const restrict(cpu, amp) { return extent(*this) -= offset; }

private:
  // Compiles at any rank, so that a mismatch gets only the message above.
  template <class Tiled>
  Tiled as() const restrict(cpu, amp) {
    Tiled tiled;
    for (int d = 0; d < N; ++d)
      tiled[d] = (*this)[d];
    return tiled;
  }
};

} // namespace Concurrency

// tile() returns this class, which in turn derives from extent.
#include <reamp/tiled_extent.h>
