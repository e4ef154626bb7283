#include "harness/formulas.h"
#include "harness/host_run.h"

namespace bench {
namespace {

// On a CPU nobody would stage a halo, so this stands against the tiled blur too.
void blur(const float* __restrict input, const float*, float* __restrict output, int size) {
#pragma omp parallel for
  for (int y = 0; y < size; ++y) {
#pragma omp simd
    for (int x = 0; x < size; ++x) {
      float sum = 0;
      for (int dy = -1; dy <= 1; ++dy)
        for (int dx = -1; dx <= 1; ++dx)
          sum += gaussianWeight(dy, dx) * input[clampIndex(y + dy, size) * size + clampIndex(x + dx, size)];
      output[y * size + x] = sum;
    }
  }
}

template <bool IsVertical>
void convolveLines(const float* __restrict input, const float* __restrict weights, float* __restrict output,
                   int size) {
#pragma omp parallel for
  for (int y = 0; y < size; ++y) {
#pragma omp simd
    for (int x = 0; x < size; ++x) {
      const int position = IsVertical ? y : x;
      float sum = 0;
      for (int k = -RADIUS; k <= RADIUS; ++k)
        if (position + k >= 0 && position + k < size)
          sum += weights[k + RADIUS] * input[IsVertical ? (y + k) * size + x : y * size + x + k];
      output[y * size + x] = sum;
    }
  }
}

void convolve(const float* input, const float* weights, float* output, int size) {
  convolveLines<false>(input, weights, output + size * size, size);
  convolveLines<true>(output + size * size, weights, output, size);
}

void stencil(const float* __restrict heat, const float*, float* __restrict next, int size) {
  const int last = size - 1;
#pragma omp parallel for collapse(2)
  for (int z = 0; z < size; ++z) {
    for (int y = 0; y < size; ++y) {
#pragma omp simd
      for (int x = 0; x < size; ++x) {
        const int i = (z * size + y) * size + x;
        if (x == 0 || y == 0 || z == 0 || x == last || y == last || z == last)
          next[i] = heat[i];
        else
          next[i] = 0.25F * heat[i] + 0.125F * (heat[i - 1] + heat[i + 1] + heat[i - size] + heat[i + size] +
                                                heat[i - size * size] + heat[i + size * size]);
      }
    }
  }
}

const Registration kAll[] = {{"plain blur", onHost(blur)},
                             {"tiled blur", onHost(blur)},
                             {"convolution", onHost(convolve)},
                             {"stencil", onHost(stencil)}};

} // namespace
} // namespace bench
