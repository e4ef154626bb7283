#include "amp_run.h"

using namespace concurrency;

namespace bench {
namespace {

const int kTile = 16;

Run prepareProduct(const Problem& problem, const std::string& device) {
  const auto a = inputOf(problem, 0), b = inputOf(problem, 1);
  const int size = problem.size;
  return ampRun<float>(
      problem, device, [=](const accelerator_view& queue, const array_view<float, 2>& product) {
        parallel_for_each(
            queue, product.extent.tile<kTile, kTile>(), [=](tiled_index<kTile, kTile> t) restrict(amp) {
              tile_static float blockOfA[kTile][kTile], blockOfB[kTile][kTile];
              const int y = t.local[0], x = t.local[1];
              float sum = 0;
              for (int start = 0; start < size; start += kTile) {
                blockOfA[y][x] = a(t.global[0], start + x);
                blockOfB[y][x] = b(start + y, t.global[1]);
                t.barrier.wait();
                for (int k = 0; k < kTile; ++k)
                  sum += blockOfA[y][k] * blockOfB[k][x];
                t.barrier.wait();
              }
              product[t.global] = sum;
            });
      });
}

const Registration kProduct("tiled product", prepareProduct);

} // namespace
} // namespace bench
