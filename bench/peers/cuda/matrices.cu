#include "cuda_run.h"

namespace bench {
namespace {

__global__ void multiply(In a, In b, Out product, int size) {
  const int x = globalX(), y = globalY();
  if (x >= size || y >= size)
    return;
  float sum = 0;
  for (int k = 0; k < size; ++k)
    sum += a[y * size + k] * b[k * size + x];
  product[y * size + x] = sum;
}

__global__ void multiplyInTiles(In a, In b, Out product, int size) {
  __shared__ float blockOfA[TILE][TILE], blockOfB[TILE][TILE];
  const int y = threadIdx.y, x = threadIdx.x;
  const int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
  float sum = 0;
  for (int start = 0; start < size; start += TILE) {
    blockOfA[y][x] = a[row * size + start + x];
    blockOfB[y][x] = b[(start + y) * size + column];
    __syncthreads();
    for (int k = 0; k < TILE; ++k)
      sum += blockOfA[y][k] * blockOfB[k][x];
    __syncthreads();
  }
  product[row * size + column] = sum;
}

__global__ void transpose(In a, In, Out output, int size) {
  if (const int x = globalX(), y = globalY(); x < size && y < size)
    output[y * size + x] = a[x * size + y];
}

const Registration kAll[] = {{"plain product", onGpu(over(2, kPlane, multiply))},
                             {"tiled product", onGpu(over(2, kSquare, multiplyInTiles))},
                             {"transpose", onGpu(over(2, kPlane, transpose))}};

} // namespace
} // namespace bench
