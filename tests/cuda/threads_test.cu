#include "on_device.h"
#include "support/doubles.h"

namespace {

__global__ void notePlaces(int* out) {
  const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  out[block * blockDim.x * blockDim.y * blockDim.z + thread] = block * 2000 + thread;
}

TEST(Threads, KnowTheirPlacesInAnyShape) {
  for (const auto& [grid, block] : {std::pair(dim3(1), dim3(1)),
                                    {dim3(3, 2, 2), dim3(5, 3, 2)},
                                    {dim3(2), dim3(1024)},
                                    {dim3(1, 7), dim3(1, 33)},
                                    {dim3(2, 1, 3), dim3(4, 4, 64)},
                                    {dim3(1500), dim3(3)}}) {
    const int threads = block.x * block.y * block.z, count = threads * grid.x * grid.y * grid.z;
    OnDevice<int> out(count);
    notePlaces<<<grid, block>>>(out);
    EXPECT_EQ(out.values(), tabulated<int>(count, [&](int i) { return i / threads * 2000 + i % threads; }));
  }
}

__global__ void fillPlane(int* out, int width, int height) {
  const int x = globalIndex(), y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height)
    out[y * width + x] = x + 1000 * y;
}

__global__ void countAlongX(int* counts) {
  atomicAdd(&counts[globalIndex()], 1);
}

TEST(Threads, ThatUseOnlyTheirGlobalIndexAllRun) {
  OnDevice<int> plane(301 * 45), counts(70);
  fillPlane<<<dim3(19, 3), dim3(16, 16)>>>(plane, 301, 45);
  EXPECT_EQ(plane.values(), tabulated<int>(301 * 45, [](int i) { return i % 301 + i / 301 * 1000; }));
  countAlongX<<<dim3(2, 3), dim3(35, 2, 2)>>>(counts);
  EXPECT_EQ(counts.values(), std::vector(70, 12));
}

__global__ void sumBlocks(const int* values, int* sums) {
  extern __shared__ int partial[];
  __shared__ int bonus;
  partial[threadIdx.x] = values[globalIndex()];
  if (threadIdx.x == blockDim.x - 1)
    bonus = blockIdx.x;
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    if (threadIdx.x % (2 * step) == 0 && threadIdx.x + step < blockDim.x)
      partial[threadIdx.x] += partial[threadIdx.x + step];
  }
  if (threadIdx.x == 0)
    sums[blockIdx.x] = partial[0] + bonus;
}

TEST(SharedMemory, HasTheSizeOfEachLaunch) {
  for (const int threads : {1, 7, 64, 100, 1024}) {
    OnDevice<int> values(counting(3 * threads)), sums(3);
    sumBlocks<<<3, threads, threads * sizeof(int)>>>(values, sums);
    EXPECT_EQ(sums.values(), tabulated<int>(3,
                                            [&](int block) {
                                              return block * threads * threads + threads * (threads - 1) / 2 +
                                                     block;
                                            }))
        << threads;
  }
}

__global__ void mirror(int* values, int count) {
  extern __shared__ double storage[];
  int* words = reinterpret_cast<int*>(storage);
  char* bytes = reinterpret_cast<char*>(words + count);
  for (int i = threadIdx.x; i < count; i += blockDim.x) {
    words[i] = values[i];
    bytes[i] = i % 100;
  }
  __syncthreads();
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    values[i] = words[count - 1 - i] + bytes[count - 1 - i];
}

TEST(SharedMemory, GoesBeyond48KiBOnRequest) {
  constexpr int count = 12000;
  OnDevice<int> values(counting(count));
  mirror<<<1, 200, 5 * count>>>(values, count);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
  EXPECT_CUDA(cudaFuncSetAttribute(mirror, cudaFuncAttributeMaxDynamicSharedMemorySize, 5 * count));
  mirror<<<1, 200, 5 * count>>>(values, count);
  EXPECT_EQ(values.values(),
            tabulated<int>(count, [](int i) { return count - 1 - i + (count - 1 - i) % 100; }));
}

__global__ void multiply(const float* a, const float* b, float* c, int size) {
  __shared__ float left[16][16], right[16][16];
  const int x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
  float sum = 0;
  for (int start = 0; start < size; start += 16) {
    left[y][x] = a[row * size + start + x];
    right[y][x] = b[(start + y) * size + column];
    __syncthreads();
    for (int k = 0; k < 16; ++k)
      sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * size + column] = sum;
}

TEST(SharedMemory, TilesAProduct) {
  const auto a = tabulated<float>(48 * 48, [](int i) { return i % 7; }),
             b = tabulated<float>(48 * 48, [](int i) { return i % 11 - 5; });
  OnDevice<float> left(a), right(b), product(a.size());
  multiply<<<dim3(3, 3), dim3(16, 16)>>>(left, right, product, 48);
  EXPECT_EQ(product.values(), tabulated<float>(48 * 48, [&](int i) {
              float sum = 0;
              for (int k = 0; k < 48; ++k)
                sum += a[i / 48 * 48 + k] * b[k * 48 + i % 48];
              return sum;
            }));
}

__global__ void rotateTheLiving(int* values, int count) {
  __shared__ int kept[128];
  if (static_cast<int>(threadIdx.x) >= count)
    return;
  kept[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = kept[(threadIdx.x + 1) % count];
}

TEST(Barriers, DoNotWaitForThreadsThatHaveEnded) {
  OnDevice<int> values(counting(45));
  rotateTheLiving<<<1, 128>>>(values, 45);
  EXPECT_EQ(values.values(), tabulated<int>(45, [](int i) { return (i + 1) % 45; }));
}

__global__ void vote(int* out) {
  out[threadIdx.x] = __syncthreads_count(threadIdx.x % 3 == 0) * 100 +
                     !!__syncthreads_and(threadIdx.x < 70) * 10 + !!__syncthreads_or(threadIdx.x == 69);
}

TEST(Barriers, CountVotes) {
  OnDevice<int> out(70);
  vote<<<1, 70>>>(out);
  EXPECT_EQ(out.values(), std::vector(70, 2411));
}

__global__ void useAtomics(int* numbers, unsigned* wrapping, float* real) {
  __shared__ float ofBlock;
  const int i = globalIndex();
  if (threadIdx.x == 0)
    ofBlock = 0;
  __syncthreads();
  atomicAdd(&numbers[0], i);
  atomicSub(&numbers[1], 2);
  atomicMin(&numbers[2], -i);
  atomicMax(&numbers[3], i);
  atomicOr(&numbers[4], 1 << i % 20);
  atomicXor(&numbers[5], i * i);
  for (int seen = 0, expected = -1; seen != expected;)
    seen = atomicCAS(&numbers[6], expected = seen, seen + 3);
  atomicInc(&wrapping[0], 16);
  atomicDec(&wrapping[1], 16);
  atomicAdd(&ofBlock, 0.5f);
  __syncthreads();
  if (threadIdx.x == 0)
    atomicAdd(real, ofBlock);
}

TEST(Atomics, OfWordsAndFloats) {
  OnDevice<int> numbers(7);
  OnDevice<unsigned> wrapping(2);
  OnDevice<float> real(1);
  useAtomics<<<6, 50>>>(numbers, wrapping, real);
  int squares = 0;
  for (int i = 0; i < 300; ++i)
    squares ^= i * i;
  EXPECT_EQ(numbers.values(), (std::vector{299 * 150, -600, -299, 299, 0xfffff, squares, 900}));
  EXPECT_EQ(wrapping.values(), (std::vector{300U % 17, 17 - 300U % 17}));
  EXPECT_EQ(real.values()[0], 150);
}

__global__ void useWideAtomics(unsigned long long* numbers, double* real) {
  atomicAdd(&numbers[0], 0xf0000000ULL);
  atomicMax(&numbers[1], static_cast<unsigned long long>(globalIndex()) << 33);
  atomicAdd(real, 0.25);
}

TEST(Atomics, OfSixtyFourBitsWorkOrAreRefused) {
  SKIP_WITHOUT_DOUBLES();
  OnDevice<unsigned long long> numbers(2);
  OnDevice<double> real(1);
  useWideAtomics<<<4, 50>>>(numbers, real);
  if (runsShaders()) {
    EXPECT_EQ(cudaGetLastError(), cudaErrorNoKernelImageForDevice);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "atomic", reamp_last_error());
    return;
  }
  EXPECT_EQ(numbers.values(), (std::vector{200 * 0xf0000000ULL, 199ULL << 33}));
  EXPECT_EQ(real.values()[0], 50);
}

__global__ void sumInOnePass(volatile int* partial, unsigned* tickets, int* total) {
  __shared__ bool isLast;
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = blockIdx.x;
    __threadfence();
    isLast = atomicInc(tickets, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (isLast)
    atomicAdd(total, partial[threadIdx.x]);
}

TEST(Fences, HandDataToTheLastBlock) {
  OnDevice<int> partial(40), total(1);
  OnDevice<unsigned> tickets(1);
  sumInOnePass<<<40, 40>>>(partial, tickets, total);
  EXPECT_EQ(total.values()[0], 780);
}

} // namespace
