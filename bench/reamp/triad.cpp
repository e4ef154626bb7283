#include "amp_run.h"
#include "harness/formulas.h"

using namespace concurrency;

namespace bench {
namespace {

Run prepareTriad(const Problem& problem, const std::string& device) {
  const auto a = inputOf(problem, 0), b = inputOf(problem, 1);
  return ampRun<float>(problem, device, [=](const accelerator_view& queue, const array_view<float, 2>& sum) {
    parallel_for_each(
        queue, sum.extent, [=](index<2> i) restrict(amp) { sum[i] = a[i] + kTriadFactor * b[i]; });
  });
}

const Registration kTriad("triad", prepareTriad);

} // namespace
} // namespace bench
