#pragma once

#include "harness/formulas.h"
#include "harness/peer.h"

#include <cuda_runtime.h>

#include <memory>
#include <stdexcept>

namespace bench {

inline void check(cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

inline std::shared_ptr<void> upload(const Bytes& bytes) {
  void* address = nullptr;
  check(cudaMalloc(&address, bytes.size()));
  std::shared_ptr<void> copy(address, cudaFree);
  check(cudaMemcpy(address, bytes.data(), bytes.size(), cudaMemcpyHostToDevice));
  return copy;
}

/// Of blocks over a domain of that rank whose sides are all `size` long.
inline dim3 gridOf(int size, int rank, dim3 block) {
  auto along = [&](int axis, unsigned length) { return axis < rank ? (size + length - 1) / length : 1; };
  return {along(0, block.x), along(1, block.y), along(2, block.z)};
}

using Launcher = std::function<void(const void* a, const void* b, void* output, int size)>;

inline Prepare onGpu(const Launcher& launch) {
  return [launch](const Problem& problem, const std::string&) {
    const auto a = upload(problem.a), b = upload(problem.b), output = upload(problem.output);
    return Run{[=, size = problem.size] { launch(a.get(), b.get(), output.get(), size); },
               [] {
                 check(cudaGetLastError());
                 check(cudaDeviceSynchronize());
               },
               [output, &problem] {
                 Bytes bytes(problem.output.size());
                 check(cudaMemcpy(bytes.data(), output.get(), bytes.size(), cudaMemcpyDeviceToHost));
                 return bytes;
               }};
  };
}

/// Launches a thread for each point of the domain, or else `threads`.
template <class A, class B, class Output>
Launcher over(int rank, dim3 block, void (*kernel)(const A*, const B*, Output*, int), int threads = 0) {
  return [=](const void* a, const void* b, void* output, int size) {
    kernel<<<gridOf(threads ? threads : size, rank, block), block>>>(
        static_cast<const A*>(a), static_cast<const B*>(b), static_cast<Output*>(output), size);
  };
}

constexpr dim3 kLine(256);
constexpr dim3 kPlane(32, 8);
constexpr dim3 kSquare(TILE, TILE);

__device__ inline int globalX() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}
__device__ inline int globalY() {
  return blockIdx.y * blockDim.y + threadIdx.y;
}

using In = const float* __restrict__;
using Out = float* __restrict__;

} // namespace bench
