// Doubles arrays of 10^4 to 10^7 numbers with a grid-stride loop, and times that against one CPU core.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                                                          \
  do {                                                                                                       \
    const cudaError_t error = (call);                                                                        \
    if (error != cudaSuccess) {                                                                              \
      std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error));                    \
      std::exit(1);                                                                                          \
    }                                                                                                        \
  } while (false)

__global__ void doubleAll(float* values, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    values[i] *= 2;
}

// The first of the two rounds loads the kernel and warms the caches.
const int kRounds = 2;

float doubleOnDevice(std::vector<float>& values) {
  const int count = static_cast<int>(values.size()), threads = 256;
  const size_t bytes = count * sizeof(float);
  float *onDevice = nullptr, milliseconds = 0;
  cudaEvent_t start, end;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&end));
  CHECK(cudaMalloc(&onDevice, bytes));
  CHECK(cudaMemcpy(onDevice, values.data(), bytes, cudaMemcpyHostToDevice));
  for (int round = 0; round < kRounds; ++round) {
    CHECK(cudaEventRecord(start));
    doubleAll<<<std::min((count + threads - 1) / threads, 4096), threads>>>(onDevice, count);
    CHECK(cudaGetLastError());
    CHECK(cudaEventRecord(end));
  }
  CHECK(cudaMemcpy(values.data(), onDevice, bytes, cudaMemcpyDeviceToHost));
  CHECK(cudaEventElapsedTime(&milliseconds, start, end));
  CHECK(cudaFree(onDevice));
  CHECK(cudaEventDestroy(start));
  CHECK(cudaEventDestroy(end));
  return milliseconds;
}

float doubleOnHost(std::vector<float>& values) {
  std::chrono::duration<float, std::milli> time(0);
  for (int round = 0; round < kRounds; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (float& value : values)
      value *= 2;
    time = std::chrono::steady_clock::now() - start;
  }
  return time.count();
}

int main() {
  cudaDeviceProp device;
  CHECK(cudaGetDeviceProperties(&device, 0));
  std::printf("%10s %12s %12s\n", "elements", "CPU ms", "kernel ms");
  bool isCorrect = true;
  for (int count = 10000; count <= 10000000; count *= 10) {
    std::vector<float> values(count);
    for (int i = 0; i < count; ++i)
      values[i] = i % 1000;
    std::vector<float> expected = values;
    const float onHost = doubleOnHost(expected), onDevice = doubleOnDevice(values);
    std::printf("%10d %12.4f %12.4f\n", count, onHost, onDevice);
    isCorrect = isCorrect && values == expected;
  }
  std::printf("Doubled on %s: %s\n", device.name, isCorrect ? "correct" : "WRONG");
  return isCorrect ? 0 : 1;
}
