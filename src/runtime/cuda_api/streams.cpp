#include "runtime/cuda_api/streams.h"

#include "runtime/core/instant.h"
#include "runtime/cuda_api/allocations.h"

namespace reamp::runtime::cuda_api {
namespace {

std::atomic<Error*> deferredKernelFailure{nullptr};

} // namespace

std::shared_ptr<CudaStream> CudaStream::legacyOf(Gpu& gpu) {
  static auto* streams = new std::map<Gpu*, std::shared_ptr<CudaStream>>;
  static ForkSafeMutex& mutex = ForkSafeMutex::create();
  std::lock_guard lock(mutex);
  std::shared_ptr<CudaStream>& stream = (*streams)[&gpu];
  return stream ? stream
                : stream =
                      std::make_shared<CudaStream>(gpu, gpu.accelerator().defaultQueue(), cudaStreamDefault);
}

std::shared_ptr<CudaStream> CudaStream::of(cudaStream_t handle) {
  const bool isDefault = !handle || handle == cudaStreamLegacy || handle == cudaStreamPerThread;
  std::shared_ptr<CudaStream> stream = isDefault ? legacyOf(Gpu::current()) : Streams::all().find(handle);
  stream->gpu().checkHealth();
  return stream;
}

void CudaStream::follow(const CudaStream& other) {
  Instant(other.queue(), false).precede(queue());
}

Queue& CudaStream::beginCommand() {
  if (flags_ == cudaStreamNonBlocking || gpu_.accelerator().info().isSynchronous)
    return queue();
  if (isLegacy()) {
    for (const auto& [handle, other] : Streams::all().where([&](const CudaStream& each) {
           return &each.gpu_ == &gpu_ && each.commands_ != each.commandsBeforeLegacy_;
         })) {
      other->commandsBeforeLegacy_ = other->commands_.load();
      follow(*other);
    }
  } else {
    const std::shared_ptr<CudaStream> legacy = legacyOf(gpu_);
    if (const uint64_t commands = legacy->commands_; legacyCommandsBefore_.exchange(commands) != commands)
      follow(*legacy);
  }
  ++commands_;
  return queue();
}

void CudaStream::synchronize() {
  const trace::Call call(trace::Cause::Wait);
  (isLegacy() ? beginCommand() : queue()).finish();
  concludeWait(gpu_);
}

void deferKernelFailure(const Error& error) {
  auto* copy = new Error(error);
  if (Error* none = nullptr; !deferredKernelFailure.compare_exchange_strong(none, copy))
    delete copy;
}

void concludeWait(Gpu& gpu) {
  Allocations::all().reclaimLent();
  if (const std::unique_ptr<Error> failure{deferredKernelFailure.exchange(nullptr)})
    gpu.fail(*failure);
  gpu.checkHealth();
  throwDeferredFault();
}

void synchronizeDevice(Gpu& gpu) {
  const trace::Call call(trace::Cause::Wait);
  for (const auto& [handle, stream] :
       Streams::all().where([&](const CudaStream& each) { return &each.gpu() == &gpu; }))
    stream->queue().finish();
  gpu.accelerator().defaultQueue().finish();
  concludeWait(gpu);
}

} // namespace reamp::runtime::cuda_api

using namespace reamp::runtime;
using namespace reamp::runtime::cuda_api;

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return respond([&] {
    cudaStream_t& result = required(stream, "stream");
    if (flags > cudaStreamNonBlocking)
      refuse(cudaErrorInvalidValue, flags, " is not a stream's flags");
    Gpu& gpu = Gpu::current();
    const Ref queue(*new Queue(gpu.accelerator(), REAMP_QUEUING_AUTOMATIC));
    queue->release();
    result = Streams::all().add(std::make_shared<CudaStream>(gpu, *queue.get(), flags));
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return respond([&] { required(flags, "flags") = CudaStream::of(stream)->flags(); });
}

// Its work must still come before the next cudaDeviceSynchronize returns.
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return respond([&] {
    const std::shared_ptr<CudaStream> own = Streams::all().find(stream);
    Streams::all().remove(stream);
    Instant(own->queue(), false).precede(own->gpu().accelerator().defaultQueue());
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return respond([&] { CudaStream::of(stream)->synchronize(); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  bool isReady = true;
  const cudaError_t error = respond([&] {
    const std::shared_ptr<CudaStream> own = CudaStream::of(stream);
    // A fresh marker takes a moment even in a stream that has nothing to do.
    constexpr uint64_t moment = 200'000;
    isReady = Instant(own->beginCommand(), false).wait(moment);
    if (isReady)
      concludeWait(own->gpu());
  });
  return isReady ? error : cudaErrorNotReady;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  return respond([&] {
    if (!callback || flags != 0)
      refuse(cudaErrorInvalidValue, "a callback needs a function, and no flags");
    const std::shared_ptr<CudaStream> own = CudaStream::of(stream);
    own->beginCommand();
    callback(stream, respond([&] { own->synchronize(); }), data);
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return respond([&] {
    const std::shared_ptr<CudaStream> own = CudaStream::of(stream);
    own->beginCommand();
    own->synchronize();
    required(function, "function")(data);
  });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  for (int* priority : {least, greatest})
    if (priority)
      *priority = 0;
  return cudaSuccess;
}
