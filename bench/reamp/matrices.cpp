#include "amp_run.h"

namespace bench {
namespace {

using Matrix = array_view<float, 2>;
using Input = array_view<const float, 2>;

void multiply(const accelerator_view& queue, Matrix product, Input a, Input b) {
  const int size = a.extent[1];
  parallel_for_each(
      queue, product.extent, [=](index<2> i) restrict(amp) {
        float sum = 0;
        for (int k = 0; k < size; ++k)
          sum += a(i[0], k) * b(k, i[1]);
        product[i] = sum;
      });
}

void multiplyInTiles(const accelerator_view& queue, Matrix product, Input a, Input b) {
  const int size = a.extent[1];
  parallel_for_each(
      queue, product.extent.tile<TILE, TILE>(), [=](tiled_index<TILE, TILE> t) restrict(amp) {
        tile_static float blockOfA[TILE][TILE], blockOfB[TILE][TILE];
        const int y = t.local[0], x = t.local[1];
        float sum = 0;
        for (int start = 0; start < size; start += TILE) {
          blockOfA[y][x] = a(t.global[0], start + x);
          blockOfB[y][x] = b(start + y, t.global[1]);
          t.barrier.wait();
          for (int k = 0; k < TILE; ++k)
            sum += blockOfA[y][k] * blockOfB[k][x];
          t.barrier.wait();
        }
        product[t.global] = sum;
      });
}

void transpose(const accelerator_view& queue, Matrix output, Input a) {
  parallel_for_each(queue, output.extent, [=](index<2> i) restrict(amp) { output[i] = a(i[1], i[0]); });
}

const Registration kAll[] = {{"plain product", onDevice(multiply)},
                             {"tiled product", onDevice(multiplyInTiles)},
                             {"transpose", onDevice(transpose)}};

} // namespace
} // namespace bench
