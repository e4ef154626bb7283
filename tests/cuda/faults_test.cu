// What the `checked` device says about CUDA's usual mistakes.
#include "on_device.h"

#include <gmock/gmock.h>

namespace {

using testing::ContainsRegex;

std::string fault() {
  EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
  cudaGetLastError();
  return reamp_last_error();
}

__global__ void forgetTheBound(int* values, int shift) {
  values[globalIndex() + shift] = 1;
}

TEST(Faults, NameThePointerAndTheIndex) {
  OnDevice<int> values(100);
  forgetTheBound<<<2, 64>>>(values, 0);
  EXPECT_THAT(fault(), ContainsRegex("out-of-range write at .*faults_test.cu:[0-9]+, thread .36. of block "
                                     ".1.: index 100 of 'values', which has 100 elements"));
  forgetTheBound<<<1, 1>>>(values + 10, -11);
  EXPECT_THAT(fault(), ContainsRegex("index -11 of 'values', whose allocation has the indices -10 to 89"));
}

__global__ void reverse(int* values, bool waits) {
  extern __shared__ int kept[];
  kept[threadIdx.x] = values[threadIdx.x];
  if (waits)
    __syncthreads();
  else
    __syncwarp();
  values[threadIdx.x] = kept[blockDim.x - 1 - threadIdx.x];
}

TEST(Faults, InSharedMemory) {
  OnDevice<int> values(64);
  reverse<<<1, 64, 64>>>(values, true);
  EXPECT_THAT(fault(), ContainsRegex("byte 64 of the dynamic shared memory, whose size is 64"));
  reverse<<<1, 32, 128>>>(values, false);
  EXPECT_CUDA(cudaDeviceSynchronize());
  reverse<<<1, 64, 256>>>(values, false);
  EXPECT_THAT(fault(), ContainsRegex("race at .*with no barrier between"));
}

__global__ void follow(int** rows, int index) {
  rows[1][0] = rows[0][index];
}

TEST(Faults, BehindStoredPointers) {
  int* unset = nullptr;
  EXPECT_CUDA(cudaMalloc(&unset, 8));
  OnDevice<int> out(1);
  OnDevice<int*> rows(std::vector<int*>{unset, out});
  follow<<<1, 1>>>(rows, 1);
  EXPECT_THAT(fault(), ContainsRegex("nothing has written byte 4 of an allocation"));
  follow<<<1, 1>>>(rows, 2);
  EXPECT_THAT(fault(), ContainsRegex("out-of-range read .* byte 8 of an allocation, whose size is 8"));
  EXPECT_CUDA(cudaFree(unset));
  follow<<<1, 1>>>(rows, 0);
  EXPECT_THAT(fault(), ContainsRegex("a null or stray pointer"));
}

__global__ void shuffleInHalf(int* out) {
  if (threadIdx.x < 16)
    out[threadIdx.x] = __shfl_sync(~0U, 1, 20);
  __syncthreads();
}

TEST(Faults, InTheMaskOfAWarp) {
  OnDevice<int> out(16);
  shuffleInHalf<<<1, 32>>>(out);
  EXPECT_THAT(fault(), ContainsRegex("divergent warp operation .* names lane 16"));
}

} // namespace
