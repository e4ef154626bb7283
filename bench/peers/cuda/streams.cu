#include "cuda_run.h"

namespace bench {
namespace {

__global__ void copyLine(In a, In, Out output, int size) {
  if (const int i = globalX(); i < size)
    output[i] = a[i];
}

__global__ void scale(In a, In, Out output, int size) {
  if (const int i = globalX(); i < size)
    output[i] = STREAM_FACTOR * a[i];
}

__global__ void add(In a, In b, Out output, int size) {
  if (const int i = globalX(); i < size)
    output[i] = a[i] + b[i];
}

__global__ void triad(In a, In b, Out output, int size) {
  if (const int i = globalX(); i < size)
    output[i] = a[i] + STREAM_FACTOR * b[i];
}

__global__ void doubleEach(In, In, unsigned* numbers, int size) {
  if (const int i = globalX(); i < size)
    numbers[i] *= 2;
}

void copyOnDevice(const void* a, const void*, void* output, int size) {
  check(cudaMemcpyAsync(output, a, size * sizeof(float), cudaMemcpyDeviceToDevice));
}

Run prepareRoundTrip(const Problem& problem, const std::string&) {
  const auto numbers = std::make_shared<Bytes>(problem.output);
  return {[numbers, copy = upload(*numbers), launch = over(1, kLine, doubleEach), size = problem.size] {
            check(cudaMemcpy(copy.get(), numbers->data(), numbers->size(), cudaMemcpyHostToDevice));
            launch(nullptr, nullptr, copy.get(), size);
            check(cudaMemcpy(numbers->data(), copy.get(), numbers->size(), cudaMemcpyDeviceToHost));
          },
          [] {}, [numbers] { return *numbers; }};
}

const Registration kAll[] = {{"copy", onGpu(over(1, kLine, copyLine))},
                             {"scale", onGpu(over(1, kLine, scale))},
                             {"add", onGpu(over(1, kLine, add))},
                             {"triad", onGpu(over(1, kLine, triad))},
                             {"doubling", onGpu(over(1, kLine, doubleEach))},
                             {"device copy", onGpu(copyOnDevice)},
                             {"queued launch", onGpu(over(1, kLine, doubleEach))},
                             {"awaited launch", awaited(onGpu(over(1, kLine, doubleEach)))},
                             {"round trip", prepareRoundTrip}};

} // namespace
} // namespace bench
