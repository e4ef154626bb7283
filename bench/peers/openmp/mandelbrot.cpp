#include "harness/formulas.h"
#include "host_run.h"

namespace bench {
namespace {

void mandelbrot(const Problem& problem, int* output) {
  const int size = problem.size;
  // Rows differ in cost, so a static schedule would leave cores idle.
#pragma omp parallel for schedule(dynamic)
  for (int row = 0; row < size; ++row)
    for (int column = 0; column < size; ++column)
      output[row * size + column] = mandelbrotSteps(row, column, size);
}

const Registration kMandelbrot("mandelbrot", prepareLoop<int, mandelbrot>);

} // namespace
} // namespace bench
