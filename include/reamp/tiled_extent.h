// An extent together with the shape of the tiles that a launch divides it into.
#pragma once

#include <reamp/detail/tile_shape.h>
#include <reamp/extent.h>

namespace Concurrency {

template <int D0, int D1, int D2>
class tiled_extent : public extent<reamp_detail::tile_rank<D0, D1, D2>::value>,
                     public reamp_detail::tile_shape<D0, D1, D2> {
  typedef Concurrency::extent<reamp_detail::tile_rank<D0, D1, D2>::value> untiled;

public:
  tiled_extent() restrict(cpu, amp) {}
  tiled_extent(const untiled& whole) restrict(cpu, amp) : untiled(whole) {}

  // Unsigned, so that an overflow gives a negative size, which is refused where it is used.
  tiled_extent pad() const restrict(cpu, amp) {
    const untiled shape = this->get_tile_extent();
    tiled_extent padded;
    for (int d = 0; d < untiled::rank; ++d) {
      const unsigned step = static_cast<unsigned>(shape[d]);
      padded[d] = static_cast<int>((static_cast<unsigned>((*this)[d]) + step - 1) / step * step);
    }
    return padded;
  }

  tiled_extent truncate() const restrict(cpu, amp) {
    const untiled shape = this->get_tile_extent();
    tiled_extent truncated;
    for (int d = 0; d < untiled::rank; ++d)
      truncated[d] = (*this)[d] / shape[d] * shape[d];
    return truncated;
  }
};

} // namespace Concurrency
