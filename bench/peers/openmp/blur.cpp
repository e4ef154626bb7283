#include "harness/formulas.h"
#include "host_run.h"

namespace bench {
namespace {

void blur(const Problem& problem, float* output) {
  const float* input = problem.inputs[0].data();
  const int size = problem.size;
#pragma omp parallel for
  for (int y = 0; y < size; ++y)
    for (int x = 0; x < size; ++x)
      output[y * size + x] = blurredPixel(input, y, x, size);
}

/// What a programmer would do next: with no clamp left in it, the inner loop vectorises.
void peeledBlur(const Problem& problem, float* output) {
  const float* input = problem.inputs[0].data();
  const int size = problem.size;
#pragma omp parallel for
  for (int y = 0; y < size; ++y) {
    const float* rows[] = {input + clampIndex(y - 1, size) * size, input + y * size,
                           input + clampIndex(y + 1, size) * size};
    float* row = output + y * size;
    row[0] = blurredPixel(input, y, 0, size);
    for (int x = 1; x < size - 1; ++x)
      row[x] = gaussianSum([&](int dy, int dx) { return rows[1 + dy][x + dx]; });
    row[size - 1] = blurredPixel(input, y, size - 1, size);
  }
}

const Registration kPlain("blur", prepareLoop<float, blur>);
const Registration kPeeled("peeled blur", prepareLoop<float, peeledBlur>);

} // namespace
} // namespace bench
