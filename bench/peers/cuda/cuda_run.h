#pragma once

#include "harness/peer.h"

#include <cuda_runtime.h>

#include <memory>
#include <stdexcept>

namespace bench {

inline void check(cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

using DeviceFloats = std::shared_ptr<float>;

inline DeviceFloats upload(const std::vector<float>& values) {
  float* address = nullptr;
  check(cudaMalloc(&address, values.size() * sizeof(float)));
  DeviceFloats copy(address, cudaFree);
  check(cudaMemcpy(address, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice));
  return copy;
}

inline dim3 gridOf(int size, dim3 block) {
  return dim3((size + block.x - 1) / block.x, (size + block.y - 1) / block.y);
}

/// Runs `launch(output)`.
template <class Launch>
Run cudaRun(const Problem& problem, Launch launch) {
  const size_t elements = problem.elements();
  const DeviceFloats output = upload(std::vector<float>(elements, kUnwritten));
  return {[=] { launch(output.get()); },
          [] {
            check(cudaGetLastError());
            check(cudaDeviceSynchronize());
          },
          [=] {
            std::vector<float> values(elements);
            check(cudaMemcpy(values.data(), output.get(), elements * sizeof(float), cudaMemcpyDeviceToHost));
            return values;
          }};
}

} // namespace bench
