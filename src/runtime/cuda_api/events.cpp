#include "runtime/core/instant.h"
#include "runtime/cuda_api/streams.h"

namespace reamp::runtime::cuda_api {
namespace {

class CudaEvent {
public:
  static constexpr const char* kNoun = "event";

  CudaEvent(Gpu& gpu, bool readsClock) : gpu(gpu), readsClock(readsClock) {}

  /// Null until it has been recorded.
  std::shared_ptr<const Instant> latest() {
    std::lock_guard lock(mutex_);
    return latest_;
  }

  void record(Queue& queue) {
    auto fresh = std::make_shared<const Instant>(queue, readsClock);
    std::lock_guard lock(mutex_);
    latest_.swap(fresh);
  }

  bool wait(uint64_t nanoseconds) {
    const std::shared_ptr<const Instant> instant = latest();
    if (instant && !instant->wait(nanoseconds))
      return false;
    concludeWait(gpu);
    return true;
  }

  Gpu& gpu;
  const bool readsClock;

private:
  std::mutex mutex_;
  std::shared_ptr<const Instant> latest_;
};

using Events = Handles<cudaEvent_t, CudaEvent>;

} // namespace
} // namespace reamp::runtime::cuda_api

using namespace reamp::runtime;
using namespace reamp::runtime::cuda_api;

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return respond([&] {
    cudaEvent_t& result = required(event, "event");
    if (flags > (cudaEventBlockingSync | cudaEventDisableTiming))
      refuse(cudaErrorInvalidValue, flags, " is not an event's flags");
    result =
        Events::all().add(std::make_shared<CudaEvent>(Gpu::current(), !(flags & cudaEventDisableTiming)));
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return respond([&] { Events::all().remove(event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return respond([&] {
    const std::shared_ptr<CudaEvent> own = Events::all().find(event);
    const std::shared_ptr<CudaStream> on = CudaStream::of(stream);
    if (&own->gpu != &on->gpu())
      refuse(cudaErrorInvalidResourceHandle, "the event and the stream belong to different devices");
    own->record(on->beginCommand());
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  bool isReady = true;
  const cudaError_t error = respond([&] { isReady = Events::all().find(event)->wait(0); });
  return isReady ? error : cudaErrorNotReady;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return respond([&] {
    const trace::Call call(trace::Cause::Wait);
    Events::all().find(event)->wait(REAMP_WAIT_FOREVER);
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  bool isReady = true;
  const cudaError_t error = respond([&] {
    float& result = required(milliseconds, "milliseconds");
    auto instantOf = [](cudaEvent_t handle) {
      const std::shared_ptr<CudaEvent> event = Events::all().find(handle);
      if (!event->readsClock || !event->latest())
        refuse(cudaErrorInvalidResourceHandle,
               "the event has not been recorded, or was created without timing");
      return event->latest();
    };
    const std::shared_ptr<const Instant> first = instantOf(start);
    const std::shared_ptr<const Instant> second = instantOf(end);
    if (&first->accelerator() != &second->accelerator())
      refuse(cudaErrorInvalidResourceHandle, "the events belong to different devices");
    isReady = first->wait(0) && second->wait(0);
    if (isReady)
      result = static_cast<float>(static_cast<double>(second->since(*first)) / 1e6);
  });
  return isReady ? error : cudaErrorNotReady;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return respond([&] {
    if (flags != 0)
      refuse(cudaErrorInvalidValue, flags, " is not the flags of a wait");
    if (const std::shared_ptr<const Instant> instant = Events::all().find(event)->latest())
      instant->precede(CudaStream::of(stream)->beginCommand());
  });
}
