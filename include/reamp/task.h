// The part of the Parallel Patterns Library's task that users of completion_future::to_task need.
#pragma once

#include <reamp/detail/config.h>

namespace Concurrency {

enum task_group_status { not_complete, completed, canceled };
typedef task_group_status task_status;

template <class T>
class task;

namespace reamp_detail {

// A continuation takes the finished task, which lets it see an error, or else only the task's value.
template <class Function, class T>
auto continue_with(Function& function, const task<T>& done, long) -> decltype(function(done)) {
  return function(done);
}

template <class Function, class T>
auto continue_with(Function& function, const task<T>& done, int) -> decltype(function(done.get())) {
  return function(done.get());
}

template <class Function, class T, REAMP_DETAIL_REQUIRES(std::is_void<T>::value)>
auto continue_with(Function& function, const task<T>& done, int) -> decltype(function()) {
  done.get();
  return function();
}

} // namespace reamp_detail

template <class T>
class task {
public:
  typedef T result_type;

  task() {}
  explicit task(std::shared_future<T> result) : result_(std::move(result)) {}

  T get() const { return result().get(); }

  task_status wait() const {
    result().get();
    return completed;
  }

  bool is_done() const { return result().wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

  // Each continuation has a thread to itself, so it may block.
  template <class Function, class Result = decltype(reamp_detail::continue_with(
                                std::declval<Function&>(), std::declval<const task&>(), 0))>
  task<Result> then(Function function) const {
    const task earlier(result());
    std::packaged_task<Result()> work([earlier, function]() mutable -> Result {
      earlier.result_.wait();
      return reamp_detail::continue_with(function, earlier, 0);
    });
    const task<Result> later(work.get_future().share());
    std::thread(std::move(work)).detach();
    return later;
  }

private:
  const std::shared_future<T>& result() const {
    if (!result_.valid())
      throw std::future_error(std::future_errc::no_state);
    return result_;
  }

  std::shared_future<T> result_;
};

template <class T, REAMP_DETAIL_REQUIRES(std::is_void<T>::value)>
task<T> operator&&(const task<T>& first, const task<T>& second) {
  return first.then([second] { second.get(); });
}

} // namespace Concurrency
