// The Parallel Patterns Library's task, which completion_future::to_task gives.
#pragma once

#include <reamp/cancellation.h>
#include <reamp/detail/task_state.h>

#include <stdexcept>

namespace Concurrency {

enum task_group_status { not_complete, completed, canceled };
typedef task_group_status task_status;

class invalid_operation : public std::logic_error {
public:
  explicit invalid_operation(const char* text = "invalid operation") : std::logic_error(text) {}
};

template <class T>
class task;

namespace reamp_detail {

// A continuation takes the finished task, which lets it see an error, or else only the task's value.
template <class Function, class T>
auto continue_with(Function& function, const task<T>& done, bool, long) -> decltype(function(done)) {
  return function(done);
}

template <class Function, class T>
auto continue_with(Function& function, const task<T>& done, bool is_canceled, int)
    -> decltype(function(done.get())) {
  return is_canceled ? throw task_canceled() : function(done.get());
}

template <class Function, class T, REAMP_DETAIL_REQUIRES(std::is_void<T>::value)>
auto continue_with(Function& function, const task<T>& done, bool is_canceled, int) -> decltype(function()) {
  done.get();
  return is_canceled ? throw task_canceled() : function();
}

// A function that returns a task stands for that task.
template <class Result>
struct task_for : std::false_type {
  typedef task<Result> type;
};
template <class T>
struct task_for<task<T>> : std::true_type {
  typedef task<T> type;
};

} // namespace reamp_detail

template <class T>
class task {
  typedef std::shared_ptr<reamp_detail::task_state<T>> state;

public:
  typedef T result_type;

  task() {}

  explicit task(state shared, cancellation_token token = cancellation_token::none())
      : state_(std::move(shared)), token_(std::move(token)) {}

  explicit task(std::shared_future<T> result) : task([result] { return result.get(); }) {}

  template <class Function, class = decltype(std::declval<Function&>()())>
  explicit task(Function function, cancellation_token token = cancellation_token::none())
      : task(std::make_shared<typename state::element_type>(), std::move(token)) {
    reamp_detail::task_threads::post(job(std::move(function)));
  }

  // Takes a task_completion_event.
  template <class Event, class = typename Event::reamp_task_source>
  explicit task(const Event& event, cancellation_token token = cancellation_token::none())
      : task(task(event.shared_state()).then([](task done) { return done.get(); }, token)) {
    const std::weak_ptr<typename state::element_type> watched = state_;
    token.register_callback([watched] {
      if (const state shared = watched.lock())
        shared->fail(std::make_exception_ptr(task_canceled()));
    });
  }

  T get() const { return shared().result().get(); }

  task_status wait() const {
    try {
      shared().result().get();
      return completed;
    } catch (const task_canceled&) {
      return canceled;
    }
  }

  bool is_done() const {
    return shared().result().wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  // Only a continuation that takes the value inherits this task's token.
  template <class Function,
            class Result = decltype(reamp_detail::continue_with(std::declval<Function&>(),
                                                                std::declval<const task&>(), false, 0)),
            class Later = typename reamp_detail::task_for<typename std::decay<Result>::type>::type>
  Later then(Function function, cancellation_token token = cancellation_token::none()) const {
    const task earlier = *this;
    const bool inherits = !token.is_cancelable();
    Later later(std::make_shared<typename Later::state::element_type>(), token);
    shared().when_done(later.job([=]() mutable -> Result {
      return reamp_detail::continue_with(function, earlier, inherits && earlier.token_.is_canceled(), 0);
    }));
    if (inherits)
      later.token_ = token_;
    return later;
  }

  friend bool operator==(const task& left, const task& right) { return left.state_ == right.state_; }
  friend bool operator!=(const task& left, const task& right) { return left.state_ != right.state_; }

private:
  template <class>
  friend class task;

  typename state::element_type& shared() const {
    if (state_ == nullptr)
      throw invalid_operation("this task was constructed without any work");
    return *state_;
  }

  template <class Function>
  std::function<void()> job(Function function) const {
    const task self = *this;
    const auto work = std::make_shared<Function>(std::move(function));
    return [self, work] {
      try {
        if (self.token_.is_canceled())
          throw task_canceled();
        self.run(*work, reamp_detail::task_for<typename std::decay<decltype((*work)())>::type>());
      } catch (...) {
        self.state_->fail(std::current_exception());
      }
    };
  }

  template <class Function>
  void run(Function& function, std::false_type) const {
    state_->complete(std::ref(function));
  }

  template <class Function>
  void run(Function& function, std::true_type) const {
    const task inner = function(), self = *this;
    inner.shared().when_done([=] { self.state_->complete([&] { return inner.get(); }); });
  }

  state state_;
  cancellation_token token_ = cancellation_token::none();
};

template <class T, REAMP_DETAIL_REQUIRES(std::is_void<T>::value)>
task<T> operator&&(const task<T>& first, const task<T>& second) {
  return first.then([second] { return second; });
}

} // namespace Concurrency
