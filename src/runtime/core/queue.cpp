#include "runtime/core/queue.h"

#include "runtime/core/accelerator.h"

namespace reamp::runtime {

Queue::~Queue() {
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

void Queue::flush() {
  if (Stream* stream = stream_.load())
    stream->flush();
}

void Queue::finish() {
  if (Stream* stream = stream_.load())
    stream->finish();
}

std::shared_ptr<Fence> Queue::mark() {
  Stream* stream = stream_.load();
  return stream ? stream->mark() : nullptr;
}

} // namespace reamp::runtime
