#include "cuda_run.h"

namespace bench {
namespace {

__device__ void storeSumOfBlock(float own, Out sums) {
  __shared__ float parts[LINE_TILE];
  const int local = threadIdx.x;
  parts[local] = own;
  __syncthreads();
  for (int half = LINE_TILE / 2; half > 0; half /= 2) {
    if (local < half)
      parts[local] += parts[local + half];
    __syncthreads();
  }
  if (local == 0)
    sums[blockIdx.x] = parts[0];
}

__global__ void reduce(In a, In, Out sums, int) {
  storeSumOfBlock(a[globalX()], sums);
}

__global__ void dot(In a, In b, Out sums, int size) {
  float sum = 0;
  for (int i = globalX(); i < size; i += STRIDING_THREADS)
    sum += a[i] * b[i];
  storeSumOfBlock(sum, sums);
}

__global__ void histogram(const unsigned* __restrict__ values, In, unsigned* __restrict__ counts, int size) {
  __shared__ unsigned own[BINS];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = globalX(); i < size; i += STRIDING_THREADS)
    atomicAdd(&own[values[i] % BINS], 1);
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

const Registration kAll[] = {{"reduction", onGpu(over(1, LINE_TILE, reduce))},
                             {"dot", onGpu(over(1, LINE_TILE, dot, STRIDING_THREADS))},
                             {"histogram", onGpu(over(1, BINS, histogram, STRIDING_THREADS))}};

} // namespace
} // namespace bench
