#include "amp_run.h"

namespace bench {
namespace {

using Thread = tiled_index<LINE_TILE>;

void storeSumOfTile(float own, const Thread& t, const array_view<float>& sums) restrict(amp) {
  tile_static float parts[LINE_TILE];
  const int local = t.local[0];
  parts[local] = own;
  t.barrier.wait();
  for (int half = LINE_TILE / 2; half > 0; half /= 2) {
    if (local < half)
      parts[local] += parts[local + half];
    t.barrier.wait();
  }
  if (local == 0)
    sums[t.tile] = parts[0];
}

void reduce(const accelerator_view& queue, array_view<float> sums, array_view<const float> a) {
  parallel_for_each(
      queue,
      a.extent.tile<LINE_TILE>(), [=](Thread t) restrict(amp) { storeSumOfTile(a[t.global], t, sums); });
}

void dot(const accelerator_view& queue, array_view<float> sums, array_view<const float> a,
         array_view<const float> b) {
  const int size = a.extent[0];
  parallel_for_each(
      queue, extent<1>(STRIDING_THREADS).tile<LINE_TILE>(), [=](Thread t) restrict(amp) {
        float sum = 0;
        for (int i = t.global[0]; i < size; i += STRIDING_THREADS)
          sum += a[i] * b[i];
        storeSumOfTile(sum, t, sums);
      });
}

void histogram(const accelerator_view& queue, array_view<unsigned> counts,
               array_view<const unsigned> values) {
  const int size = values.extent[0];
  parallel_for_each(
      queue, extent<1>(STRIDING_THREADS).tile<BINS>(), [=](tiled_index<BINS> t) restrict(amp) {
        tile_static unsigned own[BINS];
        own[t.local[0]] = 0;
        t.barrier.wait();
        for (int i = t.global[0]; i < size; i += STRIDING_THREADS)
          atomic_fetch_inc(&own[values[i] % BINS]);
        t.barrier.wait();
        atomic_fetch_add(&counts[t.local], own[t.local[0]]);
      });
}

const Registration kAll[] = {
    {"reduction", onDevice(reduce)}, {"dot", onDevice(dot)}, {"histogram", onDevice(histogram)}};

} // namespace
} // namespace bench
