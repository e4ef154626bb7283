#include "amp_run.h"
#include "harness/formulas.h"

using namespace concurrency;

namespace bench {
namespace {

void launchMandelbrot(const accelerator_view& queue, const array_view<int, 2>& output) {
  const int size = output.extent[0];
  parallel_for_each(
      queue, output.extent, [=](index<2> i) restrict(amp) { output[i] = mandelbrotSteps(i[0], i[1], size); });
}

const Registration kMandelbrot("mandelbrot", [](const Problem& problem, const std::string& device) {
  return ampRun<int>(problem, device, launchMandelbrot);
});

} // namespace
} // namespace bench
