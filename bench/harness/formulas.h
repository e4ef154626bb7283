// The arithmetic of the workloads, for the checks and for the contenders that are C++.
#pragma once

#ifdef __CUDACC__
#define BENCH_FORMULA __host__ __device__ inline
#else
#define BENCH_FORMULA inline
#endif

#ifdef __REAMP__
#define BENCH_CPU_AND_AMP restrict(cpu, amp)
#else
#define BENCH_CPU_AND_AMP
#endif

namespace bench {

constexpr int kMandelbrotLimit = 256;
constexpr float kTriadFactor = 3;

BENCH_FORMULA int mandelbrotSteps(int row, int column, int size) BENCH_CPU_AND_AMP {
  const float real = -2.0f + 3.0f * column / size;
  const float imaginary = -1.5f + 3.0f * row / size;
  float x = 0;
  float y = 0;
  int steps = 0;
  for (; steps < kMandelbrotLimit && x * x + y * y <= 4.0f; ++steps) {
    const float nextX = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = nextX;
  }
  return steps;
}

BENCH_FORMULA int clampIndex(int i, int size) {
  return i < 0 ? 0 : i >= size ? size - 1 : i;
}

/// Gives the 3x3 Gaussian of `pixel(dy, dx)`.
template <class Pixel>
BENCH_FORMULA float gaussianSum(const Pixel& pixel) {
  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      sum += (dy == 0 ? 2 : 1) * (dx == 0 ? 2 : 1) / 16.0f * pixel(dy, dx);
  return sum;
}

BENCH_FORMULA float blurredPixel(const float* input, int y, int x, int size) {
  return gaussianSum(
      [=](int dy, int dx) { return input[clampIndex(y + dy, size) * size + clampIndex(x + dx, size)]; });
}

} // namespace bench
