#include "on_device.h"

namespace {

__global__ void step(int* values, int digit) {
  values[globalIndex()] = values[globalIndex()] * 10 + digit;
}

class Streams : public testing::Test {
protected:
  void SetUp() override {
    EXPECT_CUDA(cudaStreamCreate(&blocking));
    EXPECT_CUDA(cudaStreamCreateWithFlags(&free, cudaStreamNonBlocking));
    EXPECT_CUDA(cudaEventCreate(&start));
    EXPECT_CUDA(cudaEventCreate(&end));
    EXPECT_CUDA(cudaMallocHost(&pinned, kCount * sizeof(int)));
  }
  void TearDown() override {
    EXPECT_CUDA(cudaStreamDestroy(blocking));
    EXPECT_CUDA(cudaStreamDestroy(free));
    EXPECT_CUDA(cudaEventDestroy(start));
    EXPECT_CUDA(cudaEventDestroy(end));
    EXPECT_CUDA(cudaFreeHost(pinned));
  }

  void queueStep(int digit, cudaStream_t stream) { step<<<kCount / 256, 256, 0, stream>>>(values, digit); }
  void queueDownload(cudaStream_t stream) {
    EXPECT_CUDA(cudaMemcpyAsync(pinned, values, kCount * sizeof(int), cudaMemcpyDeviceToHost, stream));
  }
  std::vector<int> downloaded() const { return {pinned, pinned + kCount}; }

  static constexpr int kCount = 1 << 14;
  cudaStream_t blocking{}, free{};
  cudaEvent_t start{}, end{};
  int* pinned = nullptr;
  OnDevice<int> values{size_t{kCount}};
};

TEST_F(Streams, KeepTheOrderOfEventsAndOfTheLegacyStream) {
  queueStep(1, blocking);
  queueStep(2, nullptr);
  queueStep(3, blocking);
  EXPECT_CUDA(cudaEventRecord(start, blocking));
  EXPECT_CUDA(cudaStreamWaitEvent(free, start));
  queueStep(4, free);
  queueDownload(free);
  EXPECT_CUDA(cudaStreamSynchronize(free));
  EXPECT_EQ(downloaded(), std::vector(kCount, 1234));
}

TEST_F(Streams, WorkOnPartsOfOneAllocation) {
  std::fill_n(pinned, kCount, 7);
  for (const int half : {0, 1}) {
    const int first = half * kCount / 2;
    cudaStream_t stream = half ? free : blocking;
    EXPECT_CUDA(cudaMemcpyAsync(values + first, pinned + first, kCount * 2, cudaMemcpyHostToDevice, stream));
    step<<<kCount / 512, 256, 0, stream>>>(values + first, half);
    EXPECT_CUDA(cudaMemcpyAsync(pinned + first, values + first, kCount * 2, cudaMemcpyDeviceToHost, stream));
  }
  EXPECT_CUDA(cudaDeviceSynchronize());
  EXPECT_EQ(downloaded(), tabulated<int>(kCount, [](int i) { return 70 + i / (kCount / 2); }));
}

TEST_F(Streams, CanBePolledAndTimed) {
  float milliseconds = -1;
  EXPECT_CUDA(cudaEventQuery(end));
  EXPECT_EQ(cudaEventElapsedTime(&milliseconds, start, end), cudaErrorInvalidResourceHandle);
  cudaGetLastError();
  EXPECT_CUDA(cudaEventRecord(start));
  queueStep(5, blocking);
  queueDownload(blocking);
  EXPECT_CUDA(cudaEventRecord(end));
  while (cudaEventQuery(end) == cudaErrorNotReady) {
  }
  EXPECT_EQ(downloaded(), std::vector(kCount, 5));
  EXPECT_CUDA(cudaEventElapsedTime(&milliseconds, start, end));
  EXPECT_GT(milliseconds, 0);

  queueStep(6, free);
  queueDownload(free);
  while (cudaStreamQuery(free) == cudaErrorNotReady) {
  }
  EXPECT_EQ(downloaded(), std::vector(kCount, 56));
  EXPECT_CUDA(cudaGetLastError());
}

TEST_F(Streams, CallBackBetweenCommands) {
  queueStep(1, free);
  queueDownload(free);
  EXPECT_CUDA(cudaLaunchHostFunc(free, [](void* first) { *static_cast<int*>(first) += 1; }, pinned));
  EXPECT_CUDA(cudaStreamAddCallback(
      free, [](cudaStream_t, cudaError_t status, void* first) { *static_cast<int*>(first) *= 3 + status; },
      pinned, 0));
  EXPECT_CUDA(cudaMemcpyAsync(values, pinned, sizeof(int), cudaMemcpyHostToDevice, free));
  queueStep(9, free);
  EXPECT_CUDA(cudaStreamSynchronize(free));
  EXPECT_EQ(values.values()[0], 69);
}

TEST_F(Streams, FinishTheirWorkWhenDestroyed) {
  cudaStream_t brief = nullptr;
  EXPECT_CUDA(cudaStreamCreateWithFlags(&brief, cudaStreamNonBlocking));
  queueStep(8, brief);
  queueDownload(brief);
  EXPECT_CUDA(cudaStreamDestroy(brief));
  EXPECT_CUDA(cudaDeviceSynchronize());
  EXPECT_EQ(downloaded(), std::vector(kCount, 8));
  EXPECT_EQ(cudaStreamSynchronize(brief), cudaErrorInvalidResourceHandle);
  cudaGetLastError();
}

} // namespace
