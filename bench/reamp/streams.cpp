#include "amp_run.h"

namespace bench {
namespace {

using Line = array_view<float>;
using Input = array_view<const float>;

void copyLine(const accelerator_view& queue, Line output, Input a) {
  parallel_for_each(queue, output.extent, [=](index<1> i) restrict(amp) { output[i] = a[i]; });
}

void scale(const accelerator_view& queue, Line output, Input a) {
  parallel_for_each(
      queue, output.extent, [=](index<1> i) restrict(amp) { output[i] = STREAM_FACTOR * a[i]; });
}

void add(const accelerator_view& queue, Line output, Input a, Input b) {
  parallel_for_each(queue, output.extent, [=](index<1> i) restrict(amp) { output[i] = a[i] + b[i]; });
}

void triad(const accelerator_view& queue, Line output, Input a, Input b) {
  parallel_for_each(
      queue, output.extent, [=](index<1> i) restrict(amp) { output[i] = a[i] + STREAM_FACTOR * b[i]; });
}

void doubleEach(const accelerator_view& queue, array_view<int> numbers) {
  parallel_for_each(queue, numbers.extent, [=](index<1> i) restrict(amp) { numbers[i] *= 2; });
}

Run prepareRoundTrip(const Problem& problem, const std::string& device) {
  const auto numbers = std::make_shared<Bytes>(problem.output);
  return {[numbers, queue = queueOf(device), size = problem.size] {
            const array_view<int> view(size, dataOf<int>(*numbers));
            doubleEach(queue, view);
            view.synchronize();
          },
          [] {}, [numbers] { return *numbers; }};
}

const Registration kAll[] = {{"copy", onDevice(copyLine)},
                             {"scale", onDevice(scale)},
                             {"add", onDevice(add)},
                             {"triad", onDevice(triad)},
                             {"doubling", onDevice(doubleEach)},
                             {"queued launch", onDevice(doubleEach)},
                             {"awaited launch", awaited(onDevice(doubleEach))},
                             {"round trip", prepareRoundTrip}};

} // namespace
} // namespace bench
