#include "harness/formulas.h"
#include "harness/host_run.h"

#include <algorithm>

namespace bench {
namespace {

void multiply(const float* __restrict a, const float* __restrict b, float* __restrict product, int size) {
#pragma omp parallel for
  for (int y = 0; y < size; ++y) {
#pragma omp simd
    for (int x = 0; x < size; ++x) {
      float sum = 0;
      for (int k = 0; k < size; ++k)
        sum += a[y * size + k] * b[k * size + x];
      product[y * size + x] = sum;
    }
  }
}

void multiplyInTiles(const float* __restrict a, const float* __restrict b, float* __restrict product,
                     int size) {
#pragma omp parallel for collapse(2)
  for (int top = 0; top < size; top += TILE) {
    for (int left = 0; left < size; left += TILE) {
      float sums[TILE][TILE] = {};
      for (int start = 0; start < size; start += TILE) {
        for (int y = 0; y < TILE; ++y) {
#pragma omp simd
          for (int x = 0; x < TILE; ++x)
            for (int k = 0; k < TILE; ++k)
              sums[y][x] += a[(top + y) * size + start + k] * b[(start + k) * size + left + x];
        }
      }
      for (int y = 0; y < TILE; ++y)
        std::copy_n(sums[y], TILE, product + (top + y) * size + left);
    }
  }
}

void transpose(const float* __restrict a, const float*, float* __restrict output, int size) {
#pragma omp parallel for
  for (int y = 0; y < size; ++y)
    for (int x = 0; x < size; ++x)
      output[y * size + x] = a[x * size + y];
}

const Registration kAll[] = {{"plain product", onHost(multiply)},
                             {"tiled product", onHost(multiplyInTiles)},
                             {"transpose", onHost(transpose)}};

} // namespace
} // namespace bench
