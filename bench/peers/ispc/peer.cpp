// The kernels' names, and the task system that ISPC leaves to its user. This one runs on OpenMP's threads.
#include "harness/host_run.h"

#include <omp.h>

#include <cstdint>

using Task = void (*)(void* data, int thread, int threads, int task, int tasks, int task0, int task1,
                      int task2, int tasks0, int tasks1, int tasks2);
using Kernel = void(const void* a, const void* b, void* output, int size);

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

// A launch has ended when it returns, so its arguments can share one place.
void* ISPCAlloc(void**, int64_t, int32_t) {
  alignas(64) static char arguments[4096];
  return arguments;
}

void ISPCLaunch(void**, Task task, void* data, int tasks, int, int) {
#pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < tasks; ++i)
    task(data, omp_get_thread_num(), omp_get_num_threads(), i, tasks, i, 0, 0, tasks, 1, 1);
}

void ISPCSync(void*) {}

int threadCount() {
  return omp_get_max_threads();
}

Kernel copyLine, scale, add, triad, dot, doubleEach, blur, convolve, stencil, multiply, multiplyInTiles,
    transpose, reduce, histogram, accelerate, price, mandelbrot, trace;
}
// NOLINTEND(readability-identifier-naming)

namespace bench {
namespace {

const Registration kAll[] = {{"copy", onHost(copyLine)},
                             {"scale", onHost(scale)},
                             {"add", onHost(add)},
                             {"triad", onHost(triad)},
                             {"dot", onHost(dot)},
                             {"doubling", onHost(doubleEach)},
                             {"plain blur", onHost(blur)},
                             {"tiled blur", onHost(blur)},
                             {"convolution", onHost(convolve)},
                             {"stencil", onHost(stencil)},
                             {"plain product", onHost(multiply)},
                             {"tiled product", onHost(multiplyInTiles)},
                             {"transpose", onHost(transpose)},
                             {"reduction", onHost(reduce)},
                             {"histogram", onHost(histogram)},
                             {"n-body", onHost(accelerate)},
                             {"Black-Scholes", onHost(price)},
                             {"Mandelbrot", onHost(mandelbrot)},
                             {"ray tracer", onHost(trace)}};

} // namespace
} // namespace bench

void benchDescribe(const std::string&, std::string& description) {
  description = ISPC_DESCRIPTION ", tasks on " + std::to_string(threadCount()) + " threads";
}
