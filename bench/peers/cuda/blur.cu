#include "cuda_run.h"
#include "harness/formulas.h"

namespace bench {
namespace {

constexpr int kTile = 16;
constexpr int kHalo = kTile + 2;

__global__ void blurPlain(const float* __restrict__ input, float* __restrict__ output, int size) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < size && y < size)
    output[y * size + x] = blurredPixel(input, y, x, size);
}

__global__ void blurTiled(const float* __restrict__ input, float* __restrict__ output, int size) {
  __shared__ float halo[kHalo][kHalo];
  const int top = blockIdx.y * kTile, left = blockIdx.x * kTile;
  const int row = threadIdx.y, column = threadIdx.x;
  for (int y = row; y < kHalo; y += kTile)
    for (int x = column; x < kHalo; x += kTile)
      halo[y][x] = input[clampIndex(top + y - 1, size) * size + clampIndex(left + x - 1, size)];
  __syncthreads();

  const float sum = gaussianSum([&](int dy, int dx) { return halo[row + 1 + dy][column + 1 + dx]; });
  if (top + row < size && left + column < size)
    output[(top + row) * size + left + column] = sum;
}

template <void Kernel(const float*, float*, int), int Width, int Height>
Run prepareBlur(const Problem& problem, const std::string&) {
  const DeviceFloats input = upload(problem.inputs[0]);
  const int size = problem.size;
  return cudaRun(problem, [=](float* output) {
    const dim3 block(Width, Height);
    Kernel<<<gridOf(size, block), block>>>(input.get(), output, size);
  });
}

const Registration kPlain("blur", prepareBlur<blurPlain, 32, 8>);
const Registration kTiled("tiled blur", prepareBlur<blurTiled, kTile, kTile>);

} // namespace
} // namespace bench
