#include "on_device.h"

#include <gmock/gmock.h>

#include <cassert>

namespace {

using testing::HasSubstr;

__global__ void __launch_bounds__(128) mark(int* out) {
  assert(out[0] != 13 || threadIdx.x != 2 || blockIdx.x != 1);
  out[1 + globalIndex()] = 1;
}

#define EXPECT_FAILS(call, code)                                                                             \
  EXPECT_EQ(call, code);                                                                                     \
  EXPECT_EQ(cudaGetLastError(), code)

TEST(Errors, LastUntilTheyAreTaken) {
  EXPECT_EQ(cudaSetDevice(99), cudaErrorInvalidDevice);
  EXPECT_CUDA(cudaDeviceSynchronize());
  EXPECT_EQ(cudaPeekAtLastError(), cudaErrorInvalidDevice);
  EXPECT_EQ(cudaGetLastError(), 101);
  EXPECT_CUDA(cudaGetLastError());
  EXPECT_STREQ(cudaGetErrorName(cudaErrorMemoryAllocation), "cudaErrorMemoryAllocation");
  EXPECT_STREQ(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory");
  EXPECT_STREQ(cudaGetErrorString(static_cast<cudaError_t>(998)), "unrecognized error code");
}

TEST(Errors, OfMemoryChangeNothing) {
  OnDevice<int> values(counting(4));
  int host[8] = {};
  void* pointer = nullptr;
  for (const size_t size : {SIZE_MAX, size_t{1} << 46}) {
    EXPECT_FAILS(cudaMalloc(&pointer, size), cudaErrorMemoryAllocation);
  }
  EXPECT_FAILS(cudaMalloc(nullptr, 4), cudaErrorInvalidValue);
  EXPECT_FAILS(cudaFree(host), cudaErrorInvalidValue);
  EXPECT_FAILS(cudaFree(values + 1), cudaErrorInvalidValue);
  EXPECT_FAILS(cudaFreeHost(values), cudaErrorInvalidValue);
  EXPECT_FAILS(cudaMemcpy(values + 1, host, 16, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_THAT(reamp_last_error(), HasSubstr("destination has only 12 bytes"));
  EXPECT_FAILS(cudaMemcpy(host, values, 16, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_FAILS(cudaMemcpy(values, nullptr, 16, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_FAILS(cudaMemcpy(values, host, 16, static_cast<cudaMemcpyKind>(7)), cudaErrorInvalidMemcpyDirection);
  EXPECT_FAILS(cudaMemcpy2D(values, 4, host, 8, 8, 2, cudaMemcpyHostToDevice), cudaErrorInvalidPitchValue);
  EXPECT_FAILS(cudaMemcpy2D(values, SIZE_MAX, host, 8, 8, 3, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_FAILS(cudaMemset(values, 1, 17), cudaErrorInvalidValue);
  EXPECT_FAILS(cudaMemcpyToSymbol(host, host, 4), cudaErrorInvalidSymbol);
  EXPECT_EQ(values.values(), counting(4));

  EXPECT_CUDA(cudaMalloc(&pointer, 4));
  EXPECT_CUDA(cudaFree(pointer));
  EXPECT_FAILS(cudaFree(pointer), cudaErrorInvalidValue);
}

TEST(Errors, OfALaunchNameTheKernel) {
  OnDevice<int> out(300);
  for (const auto& [grid, block] : {std::pair(dim3(0), dim3(1)),
                                    {dim3(1), dim3(129)},
                                    {dim3(1), dim3(1, 1, 65)},
                                    {dim3(1, 65536), dim3(1)},
                                    {dim3(1), dim3(65536, 65536)}}) {
    mark<<<grid, block>>>(out);
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidConfiguration);
    EXPECT_THAT(reamp_last_error(), HasSubstr("'mark' at"));
  }
  EXPECT_FAILS(cudaLaunchKernel(devicePath, 1, 1, nullptr), cudaErrorInvalidDeviceFunction);
  EXPECT_FAILS(cudaLaunchKernel(mark, 1, 1, nullptr), cudaErrorInvalidValue);
  EXPECT_EQ(out.values(), std::vector(300, 0));
}

TEST(Errors, NameAHostPointerInALaunch) {
  if (devicePath().find("cuda") == 0)
    GTEST_SKIP() << "an NVIDIA GPU is given the pointer, and its fault would end the other tests";
  int host[2] = {};
  mark<<<1, 1>>>(host);
  EXPECT_EQ(cudaGetLastError(), cudaErrorIllegalAddress);
  EXPECT_THAT(reamp_last_error(), HasSubstr("'out', which points to no memory"));
}

TEST(Errors, OfAnAssertionStayUntilAReset) {
  int* out = nullptr;
  const int unlucky = 13;
  EXPECT_CUDA(cudaMalloc(&out, 9 * sizeof(int)));
  EXPECT_CUDA(cudaMemcpy(out, &unlucky, sizeof unlucky, cudaMemcpyHostToDevice));
  mark<<<2, 4>>>(out);
  EXPECT_CUDA(cudaGetLastError());
  EXPECT_FAILS(cudaDeviceSynchronize(), cudaErrorAssert);
  EXPECT_THAT(reamp_last_error(),
              testing::ContainsRegex("assertion 'out.0. != 13.*errors_test.cu:12, thread .2. of block .1."));
  void* pointer = nullptr;
  EXPECT_FAILS(cudaMalloc(&pointer, 4), cudaErrorAssert);
  EXPECT_CUDA(cudaDeviceReset());
  EXPECT_FAILS(cudaMemset(out, 0, 4), cudaErrorInvalidValue);
  EXPECT_CUDA(cudaDeviceSynchronize());
}

TEST(Devices, TheFirstIsTheDefaultAccelerator) {
  int count = 0, device = -1, warp = 0, grid = 0, block = 0;
  size_t unused = 0, total = 0;
  cudaDeviceProp properties{};
  reamp_device* own = nullptr;
  EXPECT_CUDA(cudaGetDeviceCount(&count));
  EXPECT_CUDA(cudaGetDevice(&device));
  EXPECT_CUDA(cudaGetDeviceProperties(&properties, 0));
  EXPECT_CUDA(cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, 0));
  EXPECT_CUDA(cudaMemGetInfo(&unused, &total));
  EXPECT_CUDA(cudaOccupancyMaxPotentialBlockSize(&grid, &block, mark));
  ASSERT_EQ(reamp_device_find("default", &own), REAMP_OK);
  EXPECT_STREQ(properties.name, reamp_device_get_info(own)->description);
  EXPECT_EQ((std::vector{device, warp, properties.maxThreadsDim[2], properties.managedMemory, block}),
            (std::vector{0, 32, 64, 1, 128}));
  EXPECT_TRUE(count >= 1 && grid >= properties.multiProcessorCount && unused > 0 && unused <= total);
}

} // namespace
