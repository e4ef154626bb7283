#include "cuda_run.h"

namespace bench {
namespace {

__global__ void blur(In input, In, Out output, int size) {
  const int x = globalX(), y = globalY();
  if (x >= size || y >= size)
    return;
  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      sum += gaussianWeight(dy, dx) * input[clampIndex(y + dy, size) * size + clampIndex(x + dx, size)];
  output[y * size + x] = sum;
}

__global__ void blurInTiles(In input, In, Out output, int size) {
  __shared__ float halo[TILE + 2][TILE + 2];
  const int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
  const int row = threadIdx.y, column = threadIdx.x;
  for (int y = row; y < TILE + 2; y += TILE)
    for (int x = column; x < TILE + 2; x += TILE)
      halo[y][x] = input[clampIndex(top + y - 1, size) * size + clampIndex(left + x - 1, size)];
  __syncthreads();

  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      sum += gaussianWeight(dy, dx) * halo[row + 1 + dy][column + 1 + dx];
  if (top + row < size && left + column < size)
    output[(top + row) * size + left + column] = sum;
}

template <bool IsVertical>
__global__ void convolveLines(In input, In weights, Out output, int size) {
  const int x = globalX(), y = globalY();
  if (x >= size || y >= size)
    return;
  const int position = IsVertical ? y : x;
  float sum = 0;
  for (int k = -RADIUS; k <= RADIUS; ++k)
    if (position + k >= 0 && position + k < size)
      sum += weights[k + RADIUS] * input[IsVertical ? (y + k) * size + x : y * size + x + k];
  output[y * size + x] = sum;
}

void convolve(const void* input, const void* weights, void* output, int size) {
  float* between = static_cast<float*>(output) + size * size;
  over(2, kPlane, convolveLines<false>)(input, weights, between, size);
  over(2, kPlane, convolveLines<true>)(between, weights, output, size);
}

__global__ void stencil(In heat, In, Out next, int size) {
  const int x = globalX(), y = globalY(), z = blockIdx.z, last = size - 1;
  if (x >= size || y >= size)
    return;
  const int i = (z * size + y) * size + x;
  if (x == 0 || y == 0 || z == 0 || x == last || y == last || z == last)
    next[i] = heat[i];
  else
    next[i] = 0.25f * heat[i] + 0.125f * (heat[i - 1] + heat[i + 1] + heat[i - size] + heat[i + size] +
                                          heat[i - size * size] + heat[i + size * size]);
}

const Registration kAll[] = {{"plain blur", onGpu(over(2, kPlane, blur))},
                             {"tiled blur", onGpu(over(2, kSquare, blurInTiles))},
                             {"convolution", onGpu(convolve)},
                             {"stencil", onGpu(over(3, kPlane, stencil))}};

} // namespace
} // namespace bench
