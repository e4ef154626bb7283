#include "harness/formulas.h"
#include "harness/host_run.h"

namespace bench {
namespace {

void copyLine(const float* a, const float*, float* output, int size) {
#pragma omp parallel for simd
  for (int i = 0; i < size; ++i)
    output[i] = a[i];
}

void scale(const float* a, const float*, float* output, int size) {
#pragma omp parallel for simd
  for (int i = 0; i < size; ++i)
    output[i] = STREAM_FACTOR * a[i];
}

void add(const float* a, const float* b, float* output, int size) {
#pragma omp parallel for simd
  for (int i = 0; i < size; ++i)
    output[i] = a[i] + b[i];
}

void triad(const float* a, const float* b, float* output, int size) {
#pragma omp parallel for simd
  for (int i = 0; i < size; ++i)
    output[i] = a[i] + STREAM_FACTOR * b[i];
}

void doubleEach(const float*, const float*, unsigned* numbers, int size) {
#pragma omp parallel for simd
  for (int i = 0; i < size; ++i)
    numbers[i] *= 2;
}

void dot(const float* a, const float* b, float* sums, int size) {
  float sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
  for (int i = 0; i < size; ++i)
    sum += a[i] * b[i];
  sums[0] = sum;
}

void reduce(const float* a, const float*, float* sums, int size) {
#pragma omp parallel for
  for (int tile = 0; tile < size / LINE_TILE; ++tile) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < LINE_TILE; ++i)
      sum += a[tile * LINE_TILE + i];
    sums[tile] = sum;
  }
}

void histogram(const unsigned* values, const float*, unsigned* counts, int size) {
#pragma omp parallel for reduction(+ : counts[ : BINS])
  for (int i = 0; i < size; ++i)
    ++counts[values[i] % BINS];
}

const Registration kAll[] = {
    {"copy", onHost(copyLine)},    {"scale", onHost(scale)},         {"add", onHost(add)},
    {"triad", onHost(triad)},      {"doubling", onHost(doubleEach)}, {"dot", onHost(dot)},
    {"reduction", onHost(reduce)}, {"histogram", onHost(histogram)}};

} // namespace
} // namespace bench
