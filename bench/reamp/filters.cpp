#include "amp_run.h"
#include "blur/gaussian.h"

namespace bench {
namespace {

using Picture = array_view<float, 2>;
using Input = array_view<const float, 2>;

// These two kernels are the example's own.
template <auto Blur>
void blur(const accelerator_view& queue, Picture output, Input input) {
  Blur(queue, input, output);
}

void convolve(const accelerator_view& queue, Picture output, Picture between, Input input,
              array_view<const float> weights) {
  const int height = input.extent[0], width = input.extent[1];
  parallel_for_each(
      queue, input.extent, [=](index<2> i) restrict(amp) {
        float sum = 0;
        for (int k = -RADIUS; k <= RADIUS; ++k)
          if (i[1] + k >= 0 && i[1] + k < width)
            sum += weights[k + RADIUS] * input(i[0], i[1] + k);
        between[i] = sum;
      });
  parallel_for_each(
      queue, input.extent, [=](index<2> i) restrict(amp) {
        float sum = 0;
        for (int k = -RADIUS; k <= RADIUS; ++k)
          if (i[0] + k >= 0 && i[0] + k < height)
            sum += weights[k + RADIUS] * between(i[0] + k, i[1]);
        output[i] = sum;
      });
}

Run prepareConvolution(const Problem& problem, const std::string& device) {
  const int size = problem.size;
  const auto bytes = std::make_shared<Bytes>(problem.output);
  struct Pictures {
    std::shared_ptr<Bytes> bytes;
    Picture output, between;
  };
  const Pictures own{bytes, Picture(size, size, dataOf<float>(*bytes)), Picture(size, size)};
  const auto input = viewOf<Input>(problem.a, size);
  const auto weights = viewOf<array_view<const float>>(problem.b, size);
  accelerator_view queue = queueOf(device);
  return {[=] { convolve(queue, own.output, own.between, input, weights); }, [=]() mutable { queue.wait(); },
          [own] {
            own.output.synchronize();
            return *own.bytes;
          }};
}

void stencil(const accelerator_view& queue, array_view<float, 3> next, array_view<const float, 3> heat) {
  const int last = heat.extent[0] - 1;
  parallel_for_each(
      queue, heat.extent, [=](index<3> i) restrict(amp) {
        const int z = i[0], y = i[1], x = i[2];
        if (x == 0 || y == 0 || z == 0 || x == last || y == last || z == last)
          next[i] = heat[i];
        else
          next[i] = 0.25f * heat[i] + 0.125f * (heat(z, y, x - 1) + heat(z, y, x + 1) + heat(z, y - 1, x) +
                                                heat(z, y + 1, x) + heat(z - 1, y, x) + heat(z + 1, y, x));
      });
}

const Registration kAll[] = {{"plain blur", onDevice(blur<gaussian::blurPlain>)},
                             {"tiled blur", onDevice(blur<gaussian::blurTiled>)},
                             {"convolution", prepareConvolution},
                             {"stencil", onDevice(stencil)}};

} // namespace
} // namespace bench
