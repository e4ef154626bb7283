#include "runtime/api/boundary.h"
#include "runtime/core/launch.h"

using namespace reamp::runtime;

namespace {

reamp_status createQueue(reamp_device* device, reamp_queuing_mode mode, bool isTimeoutDisabled,
                         reamp_queue** queue) {
  return guarded([&] {
    reamp_queue*& result = required(queue, "queue");
    auto& accelerator = required<Accelerator>(device, "device");
    result = accelerator.createQueue(accelerator.device().connect(isTimeoutDisabled), mode, isTimeoutDisabled)
                 .release();
  });
}

Queue& inTurn(reamp_queue* handle) {
  auto& queue = required<Queue>(handle, "queue");
  queue.accessLock().awaitTurn();
  return queue;
}

} // namespace

reamp_status reamp_queue_create(reamp_device* device, reamp_queuing_mode mode, reamp_queue** queue) {
  return createQueue(device, mode, false, queue);
}

reamp_status reamp_queue_create_without_timeout(reamp_device* device, reamp_queuing_mode mode,
                                                reamp_queue** queue) {
  return createQueue(device, mode, true, queue);
}

void reamp_queue_retain(reamp_queue* queue) {
  if (queue)
    static_cast<Queue*>(queue)->retain();
}

void reamp_queue_release(reamp_queue* queue) {
  if (queue)
    static_cast<Queue*>(queue)->release();
}

reamp_device* reamp_queue_device(const reamp_queue* queue) {
  return ask<const Queue>(queue, "queue", [](auto& own) { return &own.accelerator().listed(); });
}

reamp_queuing_mode reamp_queue_mode(const reamp_queue* queue) {
  return ask<const Queue>(queue, "queue", &Queue::mode);
}

int reamp_queue_is_timeout_disabled(const reamp_queue* queue) {
  return ask<const Queue>(queue, "queue", &Queue::isTimeoutDisabled);
}

reamp_status reamp_queue_lock(reamp_queue* queue) {
  return guarded([&] { required<Queue>(queue, "queue").lock(); });
}

int reamp_queue_try_lock(reamp_queue* queue) {
  return ask<Queue>(queue, "queue", &Queue::tryLock);
}

reamp_status reamp_queue_unlock(reamp_queue* queue) {
  return guarded([&] { required<Queue>(queue, "queue").unlock(); });
}

reamp_status reamp_queue_flush(reamp_queue* queue) {
  return guarded([&] { inTurn(queue).flush(); });
}

reamp_status reamp_queue_wait(reamp_queue* queue) {
  return waiting([&] {
    const trace::Call call(trace::Cause::Wait);
    inTurn(queue).finish();
  });
}

reamp_status reamp_queue_create_marker(reamp_queue* queue, reamp_event** event) {
  return guarded([&] {
    reamp_event*& result = required(event, "event");
    std::shared_ptr<Fence> fence = inTurn(queue).mark();
    result = new Event(fence ? Fences{fence} : Fences{});
  });
}

reamp_status reamp_launch(reamp_queue* queue, const reamp_kernel* kernel, const void* closure,
                          size_t closureSize, const int32_t* domain, uint32_t rank) {
  return guarded([&] {
    if (!queue)
      registry(); // The trace starts with it.
    const auto* bytes = static_cast<const char*>(closure);
    launch({required(kernel, "kernel"),
            {closureSize == 0 ? bytes : &required(bytes, "closure"), closureSize},
            {&required(domain, "domain"), rank},
            static_cast<Queue*>(queue),
            defaultQueue});
  });
}
