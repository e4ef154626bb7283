// What a contender supplies. Each, Reamp included, is a library that its own compiler builds.
//
// A library defines benchDescribe once, and one Registration for each kernel.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace bench {

using Bytes = std::vector<std::byte>;

template <class T>
T* dataOf(Bytes& bytes) {
  return reinterpret_cast<T*>(bytes.data());
}

template <class T>
const T* dataOf(const Bytes& bytes) {
  return reinterpret_cast<const T*>(bytes.data());
}

struct Problem {
  int size = 0; ///< The length of a line, or the side of a square or a cube.
  Bytes a;
  Bytes b;
  Bytes output; ///< As it is before the first launch.
};

/// Only `launch` and `wait` are timed.
struct Run {
  std::function<void()> launch;
  std::function<void()> wait;
  std::function<Bytes()> result;
};

/// The problem outlives the run.
using Prepare = std::function<Run(const Problem& problem, const std::string& device)>;
using Kernels = std::map<std::string, Prepare>;

/// Hidden, so that each library has its own.
__attribute__((visibility("hidden"))) inline Kernels& ownKernels() {
  static Kernels kernels;
  return kernels;
}

struct __attribute__((visibility("hidden"))) Registration {
  Registration(const char* kernel, const Prepare& prepare) { ownKernels().emplace(kernel, prepare); }
};

/// Makes each launch wait for the device.
inline Prepare awaited(const Prepare& prepare) {
  return [prepare](const Problem& problem, const std::string& device) {
    const Run run = prepare(problem, device);
    return Run{[run] {
                 run.launch();
                 run.wait();
               },
               [] {}, run.result};
  };
}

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
