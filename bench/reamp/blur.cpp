// The kernels are the example's own.
#include "amp_run.h"
#include "blur/gaussian.h"

namespace bench {
namespace {

template <auto Blur>
Run prepareBlur(const Problem& problem, const std::string& device) {
  const auto input = inputOf(problem, 0);
  return ampRun<float>(problem, device,
                       [=](const auto& queue, const auto& output) { Blur(queue, input, output); });
}

const Registration kPlain("blur", prepareBlur<gaussian::blurPlain>);
const Registration kTiled("tiled blur", prepareBlur<gaussian::blurTiled>);

} // namespace
} // namespace bench
