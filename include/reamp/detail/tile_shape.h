// The constants that tiled_extent and tiled_index share. Trailing zeros drop dimensions.
#pragma once

#include <reamp/detail/config.h>

namespace Concurrency {

template <int N>
class extent;

namespace reamp_detail {

template <int D0, int D1, int D2>
struct tile_rank : std::integral_constant<int, D2 != 0   ? 3
                                               : D1 != 0 ? 2
                                                         : 1> {};

template <int D0, int D1, int D2>
struct tile_dimensions : tile_dimensions<D0, D1, 0> {
  static_assert(D1 != 0 && D2 > 0, "every dimension of a tile must be positive [C2338]");
  static const int tile_dim2 = D2;
};

template <int D0, int D1>
struct tile_dimensions<D0, D1, 0> : tile_dimensions<D0, 0, 0> {
  static_assert(D1 > 0, "every dimension of a tile must be positive [C2338]");
  static const int tile_dim1 = D1;
};

template <int D0>
struct tile_dimensions<D0, 0, 0> {
  static_assert(D0 > 0, "every dimension of a tile must be positive [C2338]");
  static const int tile_dim0 = D0;
};

template <int D0, int D1, int D2>
const int tile_dimensions<D0, D1, D2>::tile_dim2;
template <int D0, int D1>
const int tile_dimensions<D0, D1, 0>::tile_dim1;
template <int D0>
const int tile_dimensions<D0, 0, 0>::tile_dim0;

template <int D0, int D1, int D2>
struct tile_shape : tile_dimensions<D0, D1, D2> {
  extent<tile_rank<D0, D1, D2>::value> get_tile_extent() const restrict(cpu, amp) {
    const int sizes[] = {D0, D1, D2};
    return extent<tile_rank<D0, D1, D2>::value>(sizes);
  }
  REAMP_DETAIL_PROPERTY(tile_extent, extent<tile_rank<D0, D1, D2>::value>);
};

} // namespace reamp_detail
} // namespace Concurrency
