#include "on_device.h"
#include "support/doubles.h"

namespace {

template <class T, int Factor>
__host__ __device__ T scaled(T value) {
  return value * Factor;
}

template <class T, int Factor>
__global__ void scale(T* values, int count) {
  for (int i = globalIndex(); i < count; i += gridDim.x * blockDim.x)
    values[i] = scaled<T, Factor>(values[i]);
}

TEST(Language, TemplatesShareFunctionsWithTheHost) {
  SKIP_WITHOUT_DOUBLES();
  OnDevice<int> integers(counting(5000));
  OnDevice<double> reals(tabulated<double>(77, [](int i) { return i / 3.0; }));
  scale<int, 3><<<7, 96>>>(integers, 5000);
  scale<double, -2><<<1, 5>>>(reals, 77);
  EXPECT_EQ(integers.values(), tabulated<int>(5000, scaled<int, 3>));
  EXPECT_EQ(reals.values(), tabulated<double>(77, [](int i) { return i / -1.5; }));
}

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 2;
#endif
}

template <class Function>
__global__ void apply(Function function) {
  function(globalIndex());
}

void addSide(int* values, int count) {
  apply<<<1, count>>>([=] __device__(int i) { values[i] += side() * count; });
}

TEST(Language, LambdasCarryPointersAndSeeTheDeviceSide) {
  OnDevice<int> values(counting(3));
  addSide(values, 3);
  EXPECT_EQ(values.values(), (std::vector{3, 4, 5}));
  EXPECT_EQ(side(), 2);
}

struct Matrix {
  char tag;
  short width;
  float* cells;
  __device__ float& at(int x, int y) const { return cells[y * width + x]; }
};

__global__ void transpose(Matrix from, Matrix to, bool negates, signed char shift, long long big) {
  to.at(threadIdx.y, threadIdx.x) =
      from.at(threadIdx.x, threadIdx.y) * (negates ? -1 : 1) + shift + from.tag + (big >> 40);
}

TEST(Language, ParametersOfEverySizeArrive) {
  OnDevice<float> from(std::vector<float>{1, 2, 3, 4, 5, 6}), to(6);
  transpose<<<1, dim3(3, 2)>>>({10, 3, from}, {0, 2, to}, true, -20, 110LL << 40);
  EXPECT_EQ(to.values(), (std::vector<float>{99, 96, 98, 95, 97, 94}));
}

__global__ void brighten(uchar3* pixels, int count) {
  if (const int i = globalIndex(); i < count)
    pixels[i] = make_uchar3(pixels[i].x + 1, pixels[i].y + 2, pixels[i].z + 3);
}

__global__ void writeOddBytes(unsigned char* bytes, short* shorts) {
  bytes[globalIndex()] = globalIndex();
  shorts[globalIndex()] = -globalIndex();
}

TEST(Language, NeighboursWriteNeighbouringBytes) {
  static_assert(sizeof(uchar3) == 3 && sizeof(float4) == 16 && alignof(float4) == 16 && alignof(int2) == 8);
  OnDevice<unsigned char> bytes(tabulated<unsigned char>(3005, [](int i) { return i; }));
  brighten<<<4, 256>>>(reinterpret_cast<uchar3*>(bytes + 1), 1001);
  EXPECT_EQ(bytes.values(), tabulated<unsigned char>(
                                3005, [](int i) { return i == 0 || i == 3004 ? i : i + 1 + (i - 1) % 3; }));

  OnDevice<unsigned char> small(203);
  OnDevice<short> shorts(203);
  writeOddBytes<<<3, 67>>>(small + 1, shorts + 1);
  EXPECT_EQ(small.values(),
            tabulated<unsigned char>(203, [](int i) { return i == 0 || i == 202 ? 0 : i - 1; }));
  EXPECT_EQ(shorts.values(), tabulated<short>(203, [](int i) { return i == 0 || i == 202 ? 0 : 1 - i; }));
}

__global__ void reverseQuads(const float* __restrict__ from, float4* __restrict__ to) {
  const float4 quad = reinterpret_cast<const float4*>(from)[globalIndex()];
  to[globalIndex()] = make_float4(quad.w, quad.z, quad.y, quad.x);
}

TEST(Language, VectorsReinterpretMemory) {
  OnDevice<float> from(tabulated<float>(400, [](int i) { return i; })), to(400);
  reverseQuads<<<4, 25>>>(from, reinterpret_cast<float4*>(to + 0));
  EXPECT_EQ(to.values(), tabulated<float>(400, [](int i) { return i ^ 3; }));
}

__global__ void differences(const int* middle, const int* end, int* out, int* absent) {
  const int i = globalIndex();
  out[i] = middle[i - 5] + end[-1 - i] * 100 + (absent ? *absent : static_cast<int>(end - middle) * 10000);
}

TEST(Language, PointersGoBackwardsAndMayBeNull) {
  OnDevice<int> values(counting(12)), out(12);
  differences<<<2, 6>>>(values + 5, values + 12, out, nullptr);
  EXPECT_EQ(out.values(), tabulated<int>(12, [](int i) { return i + (11 - i) * 100 + 70000; }));
}

__constant__ int weights[4] = {1, 2, 3, 4};
__device__ int total = 5;
__device__ float zeros[3];
__managed__ int visits = 2;

__global__ void weigh(int* out) {
  out[threadIdx.x] = weights[threadIdx.x] + zeros[threadIdx.x % 3];
  atomicAdd(&total, weights[threadIdx.x]);
  atomicAdd(&visits, 1);
}

TEST(Language, VariablesKeepTheirValuesBetweenLaunches) {
  OnDevice<int> out(4);
  weigh<<<1, 4>>>(out);
  EXPECT_EQ(out.values(), (std::vector{1, 2, 3, 4}));
  const int changed[] = {20, 30};
  EXPECT_CUDA(cudaMemcpyToSymbol(weights, changed, sizeof changed, sizeof(int)));
  visits += 100;
  weigh<<<1, 4>>>(out);
  EXPECT_EQ(out.values(), (std::vector{1, 20, 30, 4}));
  int sum = 0;
  EXPECT_CUDA(cudaMemcpyFromSymbol(&sum, total, sizeof sum));
  EXPECT_EQ(sum, 5 + 10 + 55);
  EXPECT_EQ(visits, 110);

  void* address = nullptr;
  size_t size = 0;
  EXPECT_CUDA(cudaGetSymbolAddress(&address, total));
  EXPECT_CUDA(cudaGetSymbolSize(&size, weights));
  EXPECT_EQ(size, sizeof weights);
  scale<int, 2><<<1, 1>>>(static_cast<int*>(address), 1);
  EXPECT_CUDA(cudaMemcpyFromSymbol(&sum, total, sizeof sum));
  EXPECT_EQ(sum, 140);
}

struct Node {
  Node* next;
  int* value;
};

__global__ void link(Node* nodes, int* values, int count) {
  const int i = globalIndex();
  nodes[i] = {i + 1 < count ? &nodes[i + 1] : nullptr, &values[count - 1 - i]};
}

__global__ void sumLists(const Node* nodes, int* sums) {
  int sum = 0;
  for (const Node* node = nodes + globalIndex(); node; node = node->next)
    sum += *node->value;
  sums[globalIndex()] = sum;
}

__global__ void incrementRows(int** rows) {
  ++rows[blockIdx.x][threadIdx.x];
}

bool isRefusedOnShaders() {
  if (runsShaders()) {
    EXPECT_EQ(cudaGetLastError(), cudaErrorNoKernelImageForDevice);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "pointer", reamp_last_error());
  }
  return runsShaders();
}

TEST(Language, KernelsStoreAndFollowPointers) {
  OnDevice<Node> nodes(40);
  OnDevice<int> values(counting(40)), sums(40);
  link<<<5, 8>>>(nodes, values, 40);
  sumLists<<<2, 20>>>(nodes, sums);
  if (isRefusedOnShaders())
    return;
  EXPECT_EQ(sums.values(), tabulated<int>(40, [](int i) { return (39 - i) * (40 - i) / 2; }));
  EXPECT_EQ(nodes.values()[3].value, values + 36);
}

TEST(Language, PointersFromTheHostLeadToEveryKindOfMemory) {
  OnDevice<int> plain(counting(3));
  int *managed = nullptr, *pinned = nullptr;
  EXPECT_CUDA(cudaMallocManaged(&managed, 3 * sizeof(int)));
  EXPECT_CUDA(cudaMallocHost(&pinned, 3 * sizeof(int)));
  std::iota(managed, managed + 3, 10);
  std::iota(pinned, pinned + 3, 20);
  scale<int, 2><<<1, 3>>>(managed, 3);
  OnDevice<int*> rows(std::vector<int*>{plain, managed, pinned});
  incrementRows<<<3, 3>>>(rows);
  if (!isRefusedOnShaders()) {
    scale<int, 2><<<1, 3>>>(managed, 3);
    EXPECT_EQ(plain.values(), (std::vector{1, 2, 3}));
    EXPECT_EQ(std::vector(managed, managed + 3), (std::vector{42, 46, 50}));
    EXPECT_EQ(std::vector(pinned, pinned + 3), (std::vector{21, 22, 23}));
  }
  EXPECT_CUDA(cudaFree(managed));
  EXPECT_CUDA(cudaFreeHost(pinned));
}

__global__ void greet(float real) {
  printf("%s %d.%u: %5.2f %c %lld %x %e%%\n", "block", blockIdx.x, threadIdx.x, real, 'a' + threadIdx.x,
         -(1LL << 40), 255, 0.5);
}

TEST(Language, PrintsInTheOrderOfTheThreads) {
  testing::internal::CaptureStdout();
  greet<<<2, 2>>>(1.5f);
  EXPECT_CUDA(cudaDeviceSynchronize());
  std::string expected;
  for (const char* start : {"0.0:  1.50 a", "0.1:  1.50 b", "1.0:  1.50 a", "1.1:  1.50 b"})
    expected += std::string("block ") + start + " -1099511627776 ff 5.000000e-01%\n";
  EXPECT_EQ(testing::internal::GetCapturedStdout(), expected);
}

__global__ void sortLocally(int* out) {
  int own[5];
  for (int i = 0; i < 5; ++i)
    own[i] = (threadIdx.x + i * 3) % 5;
  for (int* pass = own + 5; pass != own; --pass)
    for (int* each = own; each + 1 < pass; ++each)
      if (each[0] > each[1]) {
        const int kept = each[0];
        each[0] = each[1];
        each[1] = kept;
      }
  memcpy(out + 5 * threadIdx.x, own, sizeof own);
}

TEST(Language, LocalArraysHavePointers) {
  OnDevice<int> out(35);
  sortLocally<<<1, 7>>>(out);
  EXPECT_EQ(out.values(), tabulated<int>(35, [](int i) { return i % 5; }));
}

} // namespace
