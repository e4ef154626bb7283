// What a contender supplies. Each, Reamp included, is a library that its own compiler builds.
//
// A library defines benchDescribe once, and one Registration for each kernel.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace bench {

struct Problem {
  int size = 0; ///< The side of the square inputs and of the result.
  std::vector<std::vector<float>> inputs;

  size_t elements() const { return static_cast<size_t>(size) * size; }
};

/// A kernel whose data is in place. Only `launch` and `wait` are timed.
struct Run {
  std::function<void()> launch;
  std::function<void()> wait;
  std::function<std::vector<float>()> result;
};

/// The problem outlives the run.
using Prepare = Run (*)(const Problem& problem, const std::string& device);
using Kernels = std::map<std::string, Prepare>;

/// No workload gives this value, so a result that starts with it shows the elements that were left out.
constexpr int kUnwritten = -1000000;

/// Hidden, so that each library has its own.
__attribute__((visibility("hidden"))) inline Kernels& ownKernels() {
  static Kernels kernels;
  return kernels;
}

struct __attribute__((visibility("hidden"))) Registration {
  Registration(const char* kernel, Prepare prepare) { ownKernels().emplace(kernel, prepare); }
};

} // namespace bench

#pragma GCC visibility push(default)
extern "C" {

/// Names the compiler and the hardware, or throws std::exception with the reason why `device` is unusable.
void benchDescribe(const std::string& device, std::string& description);

__attribute__((used)) inline const bench::Kernels* benchKernels() {
  return &bench::ownKernels();
}
}
#pragma GCC visibility pop
