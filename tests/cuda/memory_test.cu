#include "on_device.h"

#include <thread>

namespace {

__global__ void add(const int* from, int* to, int amount) {
  to[globalIndex()] = from[globalIndex()] + amount;
}

TEST(Memory, IsAlignedAndKnowsItsKind) {
  char *device = nullptr, *managed = nullptr, *pinned = nullptr, plain = 0;
  EXPECT_CUDA(cudaMalloc(&device, 3));
  EXPECT_CUDA(cudaMallocManaged(&managed, 3));
  EXPECT_CUDA(cudaMallocHost(&pinned, 3));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(device) % 256, 0U);
  for (const auto& [pointer, type] : {std::pair(device + 2, cudaMemoryTypeDevice),
                                      {managed, cudaMemoryTypeManaged},
                                      {pinned + 1, cudaMemoryTypeHost},
                                      {&plain, cudaMemoryTypeUnregistered}}) {
    cudaPointerAttributes attributes{};
    EXPECT_CUDA(cudaPointerGetAttributes(&attributes, pointer));
    EXPECT_EQ(attributes.type, type);
  }
  EXPECT_CUDA(cudaFree(device));
  EXPECT_CUDA(cudaFree(managed));
  EXPECT_CUDA(cudaFreeHost(pinned));
  EXPECT_CUDA(cudaFree(nullptr));
}

TEST(Memory, CopiesAndFillsAnyBytes) {
  constexpr int size = 300'001;
  std::vector<unsigned char> expected = tabulated<unsigned char>(size, [](int i) { return i * 7; });
  OnDevice<unsigned char> bytes(expected);
  EXPECT_CUDA(cudaMemset(bytes + 1001, 0x1ab, 200'002));
  std::fill_n(&expected[1001], 200'002, 0xab);
  EXPECT_CUDA(cudaMemcpy(bytes + 250'003, bytes + 995, 13, cudaMemcpyDeviceToDevice));
  std::copy_n(&expected[995], 13, &expected[250'003]);
  EXPECT_CUDA(cudaMemcpy(bytes + size - 3, "xyz", 3, cudaMemcpyDefault));
  std::copy_n("xyz", 3, &expected[size - 3]);
  EXPECT_EQ(bytes.values(), expected);
}

__global__ void negateRows(int* rows, size_t pitch) {
  reinterpret_cast<int*>(reinterpret_cast<char*>(rows) + blockIdx.x * pitch)[threadIdx.x] *= -1;
}

TEST(Memory, HasPitchedRows) {
  constexpr size_t width = 9 * sizeof(int);
  int* rows = nullptr;
  size_t pitch = 0;
  std::vector<int> values = counting(45);
  EXPECT_CUDA(cudaMallocPitch(&rows, &pitch, width, 5));
  EXPECT_GE(pitch, width);
  EXPECT_CUDA(cudaMemcpy2D(rows, pitch, values.data(), width, width, 5, cudaMemcpyHostToDevice));
  negateRows<<<5, 9>>>(rows, pitch);
  EXPECT_CUDA(cudaMemset2D(rows + 2, pitch, 0, 3 * sizeof(int), 3));
  EXPECT_CUDA(cudaMemcpy2D(values.data(), width, rows, pitch, width, 5, cudaMemcpyDeviceToHost));
  EXPECT_EQ(values, tabulated<int>(45, [](int i) { return i / 9 < 3 && i % 9 >= 2 && i % 9 < 5 ? 0 : -i; }));
  EXPECT_CUDA(cudaFree(rows));
}

TEST(Memory, HasVolumes) {
  std::vector<char> bytes = tabulated<char>(60, [](int i) { return i; });
  const cudaPitchedPtr host = make_cudaPitchedPtr(bytes.data(), 5, 5, 4);
  cudaPitchedPtr volume{};
  EXPECT_CUDA(cudaMalloc3D(&volume, make_cudaExtent(5, 4, 3)));
  EXPECT_CUDA(cudaMemset3D(volume, 99, make_cudaExtent(5, 4, 3)));
  const cudaMemcpy3DParms part{nullptr,   {1, 1, 0}, host,      nullptr,
                               {0, 2, 1}, volume,    {3, 2, 2}, cudaMemcpyHostToDevice};
  const cudaMemcpy3DParms back{nullptr, {}, volume, nullptr, {}, host, {5, 4, 3}, cudaMemcpyDeviceToHost};
  EXPECT_CUDA(cudaMemcpy3D(&part));
  EXPECT_CUDA(cudaMemcpy3D(&back));
  EXPECT_EQ(bytes, tabulated<char>(60, [](int i) {
              return i % 5 < 3 && i / 5 % 4 >= 2 && i >= 20 ? i + 1 - 5 - 20 : 99;
            }));
  EXPECT_CUDA(cudaFree(volume.ptr));
}

void passBackAndForth(int* first, int* second) {
  std::iota(first, first + 64, 0);
  for (int round = 0; round < 5; ++round) {
    add<<<2, 32>>>(first, second, 1);
    add<<<2, 32>>>(second, first, 10);
    EXPECT_CUDA(cudaDeviceSynchronize());
    ASSERT_EQ(second[63], 63 + 1 + 111 * round);
    for (int i = 0; i < 64; ++i)
      first[i] += 100;
  }
  EXPECT_EQ(std::vector(first, first + 64), tabulated<int>(64, [](int i) { return i + 555; }));
}

void useManagedMemory() {
  int *first = nullptr, *second = nullptr;
  EXPECT_CUDA(cudaMallocManaged(&first, 64 * sizeof(int)));
  EXPECT_CUDA(cudaMallocManaged(&second, 64 * sizeof(int)));
  passBackAndForth(first, second);
  EXPECT_CUDA(cudaFree(first));
  EXPECT_CUDA(cudaFree(second));
}

TEST(ManagedMemory, PassesBetweenHostAndDevice) {
  useManagedMemory();
}

TEST(ManagedMemory, BelongsToEachThreadAfterItsOwnWait) {
  std::thread other(useManagedMemory);
  useManagedMemory();
  other.join();
}

TEST(ManagedMemory, TakesCopiesAndFillsBetweenKernels) {
  int* managed = nullptr;
  OnDevice<int> values(counting(8));
  EXPECT_CUDA(cudaMallocManaged(&managed, 8 * sizeof(int)));
  add<<<1, 8>>>(values, managed, 100);
  EXPECT_CUDA(cudaMemsetAsync(managed, 0, 2 * sizeof(int)));
  EXPECT_CUDA(cudaMemcpyAsync(managed + 6, values, 2 * sizeof(int), cudaMemcpyDefault));
  add<<<1, 8>>>(managed, managed, 1);
  EXPECT_CUDA(cudaMemcpy(values, managed, 8 * sizeof(int), cudaMemcpyDeviceToDevice));
  EXPECT_EQ(values.values(), (std::vector{1, 1, 103, 104, 105, 106, 1, 2}));
  EXPECT_EQ(managed[5], 106);
  EXPECT_CUDA(cudaFree(managed));
}

TEST(HostMemory, IsMappedOncePinnedOrRegistered) {
  std::vector<int> own(64);
  int *pinned = nullptr, *mapped = nullptr;
  EXPECT_CUDA(cudaHostAlloc(&pinned, 64 * sizeof(int), cudaHostAllocMapped));
  EXPECT_CUDA(cudaHostRegister(own.data(), 64 * sizeof(int), cudaHostRegisterMapped));
  EXPECT_EQ(cudaHostRegister(&own[5], 4, 0), cudaErrorHostMemoryAlreadyRegistered);
  EXPECT_CUDA(cudaHostGetDevicePointer(&mapped, own.data(), 0));
  passBackAndForth(mapped, pinned);
  passBackAndForth(pinned, mapped);
  EXPECT_CUDA(cudaHostUnregister(own.data()));
  EXPECT_EQ(cudaHostUnregister(own.data()), cudaErrorHostMemoryNotRegistered);
  EXPECT_CUDA(cudaFreeHost(pinned));
  EXPECT_EQ(cudaGetLastError(), cudaErrorHostMemoryNotRegistered);
}

} // namespace
