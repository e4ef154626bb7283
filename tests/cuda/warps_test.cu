#include "on_device.h"
#include "support/doubles.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace {

constexpr unsigned kAll = ~0U;

__global__ void shuffle(int* out, double* wide) {
  const int i = threadIdx.y * blockDim.x + threadIdx.x;
  int* own = out + 5 * i;
  own[0] = __shfl_sync(kAll, i, 7);
  own[1] = __shfl_up_sync(kAll, i, 3);
  own[2] = __shfl_down_sync(kAll, i, 3, 8);
  own[3] = __shfl_xor_sync(kAll, i, 17);
  own[4] = __shfl_sync(kAll, i, i + 1, 4);
  wide[i] = __shfl_xor_sync(kAll, i / 3.0, 1);
}

TEST(Warps, HaveThirtyTwoLanesInAnyShapeOfBlock) {
  SKIP_WITHOUT_DOUBLES();
  for (const dim3 block : {dim3(96), dim3(12, 8), dim3(1, 96), dim3(1024)}) {
    const int count = block.x * block.y;
    OnDevice<int> out(5 * count);
    OnDevice<double> wide(count);
    shuffle<<<1, block>>>(out, wide);
    EXPECT_EQ(out.values(), tabulated<int>(5 * count, [](int place) {
                const int i = place / 5;
                const int all[] = {i / 32 * 32 + 7, i % 32 < 3 ? i : i - 3, i % 8 > 4 ? i : i + 3, i ^ 17,
                                   i / 4 * 4 + (i + 1) % 4};
                return all[place % 5];
              }));
    const std::vector<double> reals = wide.values();
    for (int i = 0; i < count; ++i)
      ASSERT_DOUBLE_EQ(reals[i], (i ^ 1) / 3.0);
  }
}

__global__ void voteInParts(unsigned* out, int count) {
  const int i = threadIdx.x;
  const unsigned present = __ballot_sync(kAll, i < count);
  if (i >= count)
    return;
  out[3 * i] = __ballot_sync(present, i % 2);
  out[3 * i + 1] = !!__any_sync(present, i == 40) + 2 * !!__all_sync(present, i > 0);
  const unsigned third = __ballot_sync(present, i % 3 == 0);
  out[3 * i + 2] = i % 3 == 0 ? __shfl_sync(third, i, __ffs(third) - 1) : 0;
}

TEST(Warps, VoteAmongTheLanesOfAMask) {
  OnDevice<unsigned> out(3 * 44);
  voteInParts<<<1, 64>>>(out, 44);
  EXPECT_EQ(out.values(), tabulated<unsigned>(3 * 44, [](int place) {
              const bool isFirst = place / 3 < 32;
              const unsigned all[] = {isFirst ? 0xaaaaaaaa : 0xaaa, isFirst ? 0U : 3U,
                                      isFirst || place / 3 % 3 ? 0U : 33U};
              return all[place % 3];
            }));
}

__device__ int warpSum(int value) {
  for (int step = warpSize / 2; step > 0; step /= 2)
    value += __shfl_down_sync(kAll, value, step);
  return value;
}

__global__ void sumByWarps(const int* values, int* sums, int* rounds) {
  __shared__ int ofWarps[32];
  const unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  int total = 0;
  for (unsigned round = 0; round <= warp; ++round)
    total += warpSum(1);
  if (const int sum = warpSum(values[globalIndex()]); lane == 0) {
    ofWarps[warp] = sum;
    rounds[globalIndex() / 32] = total;
  }
  __syncthreads();
  if (warp == 0)
    if (const int sum = warpSum(lane < blockDim.x / 32 ? ofWarps[lane] : 0); lane == 0)
      sums[blockIdx.x] = sum;
}

TEST(Warps, GoTheirOwnWays) {
  OnDevice<int> values(counting(3 * 160)), sums(3), rounds(15);
  sumByWarps<<<3, 160>>>(values, sums, rounds);
  EXPECT_EQ(sums.values(), tabulated<int>(3, [](int block) { return block * 160 * 160 + 159 * 80; }));
  EXPECT_EQ(rounds.values(), tabulated<int>(15, [](int warp) { return 32 * (warp % 5 + 1); }));
}

__global__ void sumInStep(const int* values, int* sum) {
  __shared__ int partial[64];
  partial[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  if (volatile int* shared = partial; threadIdx.x < 32)
    for (int step = 32; step > 0; step /= 2)
      shared[threadIdx.x] = shared[threadIdx.x] + shared[threadIdx.x + step];
  if (threadIdx.x == 0)
    *sum = partial[0];
}

TEST(Warps, RunInStepOverVolatileSharedMemory) {
  OnDevice<int> values(counting(64)), sum(1);
  sumInStep<<<1, 64>>>(values, sum);
  EXPECT_EQ(sum.values()[0], 2016);
}

__global__ void sumInGroups(int* out) {
  namespace cg = cooperative_groups;
  const cg::thread_block block = cg::this_thread_block();
  const auto tile = cg::tiled_partition<8>(block);
  block.sync();
  out[block.thread_rank()] = cg::reduce(tile, static_cast<int>(block.thread_rank()), cg::plus<int>()) * 100 +
                             tile.shfl(tile.thread_rank(), 5);
}

TEST(Warps, SplitIntoCooperativeGroups) {
  OnDevice<int> out(64);
  sumInGroups<<<1, 64>>>(out);
  EXPECT_EQ(out.values(), tabulated<int>(64, [](int i) { return (i / 8 * 64 + 28) * 100 + 5; }));
}

} // namespace
