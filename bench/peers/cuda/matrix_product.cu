#include "cuda_run.h"

namespace bench {
namespace {

constexpr int kTile = 16;

__global__ void multiply(const float* __restrict__ a, const float* __restrict__ b,
                         float* __restrict__ product, int size) {
  __shared__ float blockOfA[kTile][kTile], blockOfB[kTile][kTile];
  const int y = threadIdx.y, x = threadIdx.x;
  const int row = blockIdx.y * kTile + y, column = blockIdx.x * kTile + x;
  float sum = 0;
  for (int start = 0; start < size; start += kTile) {
    blockOfA[y][x] = a[row * size + start + x];
    blockOfB[y][x] = b[(start + y) * size + column];
    __syncthreads();
    for (int k = 0; k < kTile; ++k)
      sum += blockOfA[y][k] * blockOfB[k][x];
    __syncthreads();
  }
  product[row * size + column] = sum;
}

Run prepareProduct(const Problem& problem, const std::string&) {
  const DeviceFloats a = upload(problem.inputs[0]), b = upload(problem.inputs[1]);
  const int size = problem.size;
  return cudaRun(problem, [=](float* product) {
    const dim3 block(kTile, kTile);
    multiply<<<gridOf(size, block), block>>>(a.get(), b.get(), product, size);
  });
}

const Registration kProduct("tiled product", prepareProduct);

} // namespace
} // namespace bench
