// The end of an asynchronous copy, synchronisation or marker.
#pragma once

#include <reamp/detail/internals.h>
#include <reamp/detail/status.h>
#include <reamp/task.h>

namespace Concurrency {

class completion_future {
public:
  completion_future() noexcept : event_(nullptr) {}
  completion_future(const completion_future& other) noexcept : event_(other.event_) {
    reamp_event_retain(event_);
  }
  completion_future(completion_future&& other) noexcept : event_(other.event_) { other.event_ = nullptr; }
  ~completion_future() { reamp_event_release(event_); }

  completion_future& operator=(completion_future other) noexcept {
    std::swap(event_, other.event_);
    return *this;
  }

  bool valid() const noexcept { return event_ != nullptr; }
  void get() const { reamp_detail::check(reamp_event_get(handle())); }
  void wait() const { reamp_event_wait(handle(), REAMP_WAIT_FOREVER); }

  template <class Rep, class Period>
  std::future_status wait_for(const std::chrono::duration<Rep, Period>& limit) const {
    // In floating point, since the longest duration of any coarser unit overflows a count of nanoseconds.
    const double wanted = std::chrono::duration<double, std::nano>(limit).count();
    const std::uint64_t nanoseconds = wanted >= 1e18 ? REAMP_WAIT_FOREVER
                                      : wanted > 0   ? static_cast<std::uint64_t>(wanted)
                                                     : 0;
    return reamp_event_wait(handle(), nanoseconds) ? std::future_status::ready : std::future_status::timeout;
  }

  template <class Clock, class Duration>
  std::future_status wait_until(const std::chrono::time_point<Clock, Duration>& deadline) const {
    typedef std::chrono::duration<double> seconds;
    for (;;) {
      const seconds left = seconds(deadline.time_since_epoch()) - seconds(Clock::now().time_since_epoch());
      const std::future_status status = wait_for(left);
      if (status == std::future_status::ready || left.count() <= 0)
        return status;
    }
  }

  // The function runs on a thread of its own. As on any thread, an exception that leaves it ends the program.
  template <class Function>
  void then(const Function& function) const {
    typedef typename std::decay<Function>::type stored;
    std::unique_ptr<stored> kept(new stored(function));
    reamp_detail::check(reamp_event_then(handle(), &call_and_delete<stored>, kept.get(), nullptr));
    kept.release();
  }

  // These two are templates so that only the programs that use them pay for compiling std::promise.
  template <class Void = void>
  operator std::shared_future<void>() const {
    if (!valid())
      return std::shared_future<Void>();
    const auto promise = std::make_shared<std::promise<Void>>();
    const std::shared_future<Void> future = promise->get_future().share();
    const completion_future self = *this;
    const auto fulfil = [self, promise] {
      try {
        self.get();
        promise->set_value();
      } catch (...) {
        promise->set_exception(std::current_exception());
      }
    };
    if (reamp_event_wait(event_, 0))
      fulfil();
    else
      then(fulfil);
    return future;
  }

  template <class Void = void>
  task<Void> to_task() const {
    const std::shared_future<Void> future = *this;
    return task<Void>(future);
  }

private:
  friend struct reamp_detail::internals;

  completion_future(reamp_detail::adopt_reference, reamp_event* event) noexcept : event_(event) {}

  reamp_event* handle() const {
    if (!valid())
      throw std::future_error(std::future_errc::no_state);
    return event_;
  }

  template <class Function>
  static void call_and_delete(void* context) noexcept {
    const std::unique_ptr<Function> function(static_cast<Function*>(context));
    (*function)();
  }

  reamp_event* event_;
};

namespace reamp_detail {

inline completion_future adopt_event(reamp_event* event) {
  return internals::make<completion_future>(adopt_reference(), event);
}

} // namespace reamp_detail
} // namespace Concurrency
