#pragma once

#include <cuda_runtime.h>
#include <gtest/gtest.h>
#include <reamp/runtime.h>

#include <numeric>
#include <string>
#include <vector>

#define EXPECT_CUDA(call) EXPECT_EQ(call, cudaSuccess) << reamp_last_error()

/// Memory from cudaMalloc that begins with the given values.
template <class T>
class OnDevice {
public:
  explicit OnDevice(const std::vector<T>& values) : count_(values.size()) {
    EXPECT_CUDA(cudaMalloc(&data_, count_ * sizeof(T)));
    EXPECT_CUDA(cudaMemcpy(data_, values.data(), count_ * sizeof(T), cudaMemcpyHostToDevice));
  }
  explicit OnDevice(size_t count) : OnDevice(std::vector<T>(count)) {}
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice() { cudaFree(data_); }

  operator T*() const { return data_; }

  std::vector<T> values() const {
    std::vector<T> copy(count_);
    EXPECT_CUDA(cudaGetLastError());
    EXPECT_CUDA(cudaMemcpy(copy.data(), data_, count_ * sizeof(T), cudaMemcpyDeviceToHost));
    return copy;
  }

private:
  T* data_ = nullptr;
  size_t count_;
};

template <class T, class Function>
std::vector<T> tabulated(int count, Function function) {
  std::vector<T> values(count);
  for (int i = 0; i < count; ++i)
    values[i] = static_cast<T>(function(i));
  return values;
}

inline std::vector<int> counting(int count) {
  return tabulated<int>(count, [](int i) { return i; });
}

inline std::string devicePath() {
  reamp_device* device = nullptr;
  return reamp_device_find("default", &device) == REAMP_OK ? reamp_device_get_info(device)->path : "";
}

/// Shaders have no addresses, and no 64-bit atomics.
inline bool runsShaders() {
  return devicePath().find("opencl") == 0 || devicePath().find("vulkan") == 0 ||
         devicePath().find("d3d11") == 0;
}

__device__ inline int globalIndex() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}
