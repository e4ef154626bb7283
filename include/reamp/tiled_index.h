// Where a thread of a tiled launch stands: in the whole domain, in its tile, and among the tiles.
#pragma once

#include <reamp/extent.h>
#include <reamp/tile_barrier.h>

namespace Concurrency {

template <int D0, int D1 = 0, int D2 = 0>
class tiled_index : public reamp_detail::tile_shape<D0, D1, D2> {
public:
  static const int rank = reamp_detail::tile_rank<D0, D1, D2>::value;

  const index<rank> global;
  const index<rank> local;
  const index<rank> tile;
  const index<rank> tile_origin;
  const tile_barrier barrier;

  tiled_index(const index<rank>& in_domain, const index<rank>& in_tile, const index<rank>& of_tile,
              const index<rank>& tile_start, const tile_barrier& of_threads) restrict(cpu, amp)
      : global(in_domain), local(in_tile), tile(of_tile), tile_origin(tile_start), barrier(of_threads) {}

  operator index<rank>() const restrict(cpu, amp) { return global; }
};

template <int D0, int D1, int D2>
const int tiled_index<D0, D1, D2>::rank;

} // namespace Concurrency
