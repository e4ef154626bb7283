#include "runtime/core/instant.h"

#include "runtime/core/accelerator.h"

namespace reamp::runtime {

Instant::Instant(Queue& queue, bool readsClock) : queue_(queue) {
  if (!readsClock) {
    fence_ = queue.mark();
    return;
  }
  fence_ = stamp_ = queue.stream().stamp(Edge::Alone);
  if (!stamp_)
    queue.finish();
  onHost_ = std::chrono::steady_clock::now();
}

bool Instant::wait(uint64_t nanoseconds) const {
  if (!fence_ || fence_->wait(0))
    return true;
  queue_->flush();
  return fence_->wait(nanoseconds);
}

void Instant::precede(Queue& other) const {
  if (!fence_ || &other == queue_.get())
    return;
  if (&other.accelerator() == &accelerator())
    other.stream().waitFor(*fence_);
  else
    wait(REAMP_WAIT_FOREVER);
}

int64_t Instant::since(const Instant& earlier) const {
  return stamp_ ? stamp_->since(*earlier.stamp_)
                : std::chrono::nanoseconds(onHost_ - earlier.onHost_).count();
}

} // namespace reamp::runtime
