#pragma once

#include "runtime/cuda_api/gpu.h"
#include "runtime/cuda_api/handles.h"

namespace reamp::runtime::cuda_api {

/// A stream of CUDA's. A device's legacy stream is its default queue, which AMP code uses too.
class CudaStream {
public:
  static constexpr const char* kNoun = "stream";

  CudaStream(Gpu& gpu, Queue& queue, unsigned flags) : gpu_(gpu), queue_(queue), flags_(flags) {}

  /// Throws if its device has failed.
  static std::shared_ptr<CudaStream> of(cudaStream_t handle);
  static std::shared_ptr<CudaStream> legacyOf(Gpu& gpu);

  Gpu& gpu() const { return gpu_; }
  Queue& queue() const { return *queue_.get(); }
  unsigned flags() const { return flags_; }

  /// Puts the next command after the earlier ones of the streams that block this one.
  Queue& beginCommand();
  /// Waits, returns managed memory to the host, and throws a kernel's fault.
  void synchronize();

private:
  bool isLegacy() const { return &queue() == &gpu_.accelerator().defaultQueue(); }
  void follow(const CudaStream& other);

  Gpu& gpu_;
  Ref<Queue> queue_;
  unsigned flags_;
  std::atomic<uint64_t> commands_{0};
  std::atomic<uint64_t> commandsBeforeLegacy_{0}; ///< Those that the legacy stream has been put after.
  std::atomic<uint64_t> legacyCommandsBefore_{0};
};

using Streams = Handles<cudaStream_t, CudaStream>;

/// What follows each wait that has succeeded.
void concludeWait(Gpu& gpu);
void synchronizeDevice(Gpu& gpu);
/// A kernel has failed in a way that the program is to see at its next wait.
void deferKernelFailure(const Error& error);

} // namespace reamp::runtime::cuda_api
