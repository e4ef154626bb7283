#include "runtime/core/event.h"

#include "runtime/support/sanitizers.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <optional>
#include <thread>

namespace reamp::runtime {
namespace {

using Clock = std::chrono::steady_clock;

// Over a century. Anything longer would overflow a clock.
constexpr uint64_t kLongestTimedWait = uint64_t{1} << 62;

class HostFence final : public Fence {
public:
  explicit HostFence(std::shared_future<void> future) : future_(std::move(future)) {}

  bool wait(uint64_t nanoseconds) override {
    std::shared_future<void> own = future_;
    if (nanoseconds != REAMP_WAIT_FOREVER &&
        own.wait_for(std::chrono::nanoseconds(nanoseconds)) != std::future_status::ready)
      return false;
    own.get();
    return true;
  }

private:
  const std::shared_future<void> future_;
};

uint64_t timeLeft(uint64_t nanoseconds, Clock::time_point start) {
  if (nanoseconds > kLongestTimedWait)
    return REAMP_WAIT_FOREVER;
  return nanoseconds -
         std::min<uint64_t>(nanoseconds, std::chrono::nanoseconds(Clock::now() - start).count());
}

} // namespace

bool Event::wait(uint64_t nanoseconds) noexcept {
  if (hasEnded_) {
    noteAcquire(&hasEnded_);
    return true;
  }
  std::optional<trace::Call> call;
  if (nanoseconds != 0)
    call.emplace(trace::Cause::Wait);
  Clock::time_point start = Clock::now();
  std::exception_ptr failure;
  for (const std::shared_ptr<Fence>& fence : fences_) {
    try {
      if (!fence->wait(timeLeft(nanoseconds, start)))
        return false;
    } catch (...) {
      failure = std::current_exception();
    }
  }
  std::lock_guard lock(mutex_);
  if (!hasEnded_)
    failure_ = failure;
  noteRelease(&hasEnded_);
  hasEnded_ = true;
  return true;
}

void Event::get() {
  wait(REAMP_WAIT_FOREVER);
  if (failure_)
    std::rethrow_exception(failure_);
}

std::unique_ptr<Event> Event::then(void (*callback)(void*), void* context) {
  std::promise<void> promise;
  auto next = std::make_unique<Event>(Fences{std::make_shared<HostFence>(promise.get_future().share())});
  std::thread([self = Ref(*this), promise = std::move(promise), callback, context]() mutable {
    self->wait(REAMP_WAIT_FOREVER);
    callback(context);
    if (self->failure_)
      promise.set_exception(self->failure_);
    else
      promise.set_value();
  }).detach();
  return next;
}

} // namespace reamp::runtime
