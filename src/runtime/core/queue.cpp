#include "runtime/core/queue.h"

#include "runtime/core/accelerator.h"
#include "runtime/support/error.h"

namespace reamp::runtime {
namespace {

ForkSafeMutex& turnMutex() {
  static ForkSafeMutex& mutex = ForkSafeMutex::create();
  return mutex;
}

} // namespace

Queue::~Queue() {
  if (batchesCommands()) {
    std::lock_guard lock(turnMutex());
    Queue* self = this;
    batching_.compare_exchange_strong(self, nullptr);
  }
  trace::forget(stream_.load());
  delete stream_.load();
}

const DeviceInfo& Queue::device() const {
  return accelerator_.info();
}

void Queue::lock() {
  accessLock_.lock();
  accelerator_.device().exclude(true);
}

bool Queue::tryLock() {
  if (!accessLock_.tryLock())
    return false;
  if (accelerator_.device().exclude(false))
    return true;
  accessLock_.unlock();
  return false;
}

void Queue::unlock() {
  accessLock_.unlock();
  accelerator_.device().readmit();
}

Stream& Queue::start() {
  std::unique_ptr<Stream> fresh = accelerator_.device().createStream();
  Stream* rival = nullptr;
  return stream_.compare_exchange_strong(rival, fresh.get()) ? *fresh.release() : *rival;
}

void Queue::takeTurn() {
  std::lock_guard lock(turnMutex());
  try {
    if (Queue* other = batching_.exchange(batchesCommands() ? this : nullptr); other && other != this)
      other->flush();
  } catch (const Error&) { // NOLINT(bugprone-empty-catch): that queue's own next use reports it.
  }
}

void Queue::startOthersBatch() {
  if (Queue* other = batching_.load(std::memory_order_relaxed); other && other != this)
    takeTurn();
}

void Queue::flush() {
  if (Stream* stream = stream_.load())
    stream->flush();
}

void Queue::finish() {
  startOthersBatch();
  if (Stream* stream = stream_.load())
    stream->finish();
}

std::shared_ptr<Fence> Queue::mark() {
  startOthersBatch();
  Stream* stream = stream_.load();
  return stream ? stream->mark() : nullptr;
}

} // namespace reamp::runtime
