// Uses each part of the library in C++11, after the names and macros that old programs bring along. It is
// compiled under every standard, with every warning an error.
#include <cstring>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))

#include <amp_math.h>

namespace Concurrency {
inline int reopened() {
  return min(1, 2);
}
} // namespace Concurrency

using namespace concurrency;

// A program's own `detail` must not clash with the library's internals.
namespace detail {
const int kSide = 8;
} // namespace detail

bool useEverything(std::vector<float>& values, const std::vector<double>& doubles) {
  const accelerator_view queue = accelerator(accelerator::direct3d_warp).create_view();
  const array_view<float, 2> view(detail::kSide, detail::kSide, values);
  const array_view<const float, 2> readOnly = view;
  array<float, 2> data(view.extent, doubles.begin(), doubles.end(), queue);
  array<int> counter(1, queue);
  parallel_for_each(
      queue, view.extent, [ =, &data ](index<2> i) restrict(amp) {
        data[i] = fast_math::sin(readOnly[i[0]][i[1]]) + precise_math::tgammaf(direct3d::saturate(view[i]));
      });
  parallel_for_each(
      view.extent.tile<4, 4>().pad(), [&counter](tiled_index<4, 4> t) restrict(amp) {
        t.barrier.wait();
        atomic_fetch_add(counter.data(), t.tile_extent[0]);
      });
  copy(data.view_as(extent<1>(4)).reinterpret_as<unsigned>(), values.begin());
  const std::shared_future<void> copied = copy_async(data.section(0, 0, 2, 2), view.section(extent<2>(2, 2)));
  values = data;
  return view.synchronize_async().to_task().then([] { return true; }).get();
}
