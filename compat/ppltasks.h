// The ways to make and to join tasks.
#pragma once

#include <concrt.h>
#include <reamp/task.h>

namespace Concurrency {

template <class T>
class task_completion_event {
public:
  typedef void reamp_task_source;

  // Only the first outcome counts.
  template <class... Value>
  bool set(const Value&... value) const {
    return state_->complete([&] { return T(value...); });
  }

  bool set_exception(std::exception_ptr error) const { return state_->fail(error); }

  template <class Error>
  bool set_exception(Error error) const {
    return state_->fail(std::make_exception_ptr(error));
  }

  const std::shared_ptr<reamp_detail::task_state<T>>& shared_state() const { return state_; }

private:
  std::shared_ptr<reamp_detail::task_state<T>> state_ = std::make_shared<reamp_detail::task_state<T>>();
};

template <class Function, class Task = typename reamp_detail::task_for<
                              typename std::decay<decltype(std::declval<Function&>()())>::type>::type>
Task create_task(Function function, cancellation_token token = cancellation_token::none()) {
  return Task(std::move(function), token);
}

template <class T>
task<T> create_task(const task_completion_event<T>& event,
                    cancellation_token token = cancellation_token::none()) {
  return task<T>(event, token);
}

template <class T>
task<T> create_task(const task<T>& same) {
  return same;
}

[[noreturn]] inline void cancel_current_task() {
  throw task_canceled();
}

template <class T = void>
task<T> task_from_result() {
  const task_completion_event<T> event;
  event.set();
  return task<T>(event.shared_state());
}

template <class T>
task<T> task_from_result(T value) {
  const task_completion_event<T> event;
  event.set(value);
  return task<T>(event.shared_state());
}

template <class T, class Error>
task<T> task_from_exception(Error error) {
  const task_completion_event<T> event;
  event.set_exception(error);
  return task<T>(event.shared_state());
}

namespace reamp_detail {

// What several tasks give together, and what the first of them gives.
template <class T>
struct joined {
  static std::vector<T> all(const std::vector<task<T>>& parts) {
    std::vector<T> values;
    for (const task<T>& part : parts)
      values.push_back(part.get());
    return values;
  }
  static std::pair<T, std::size_t> first(const task<T>& done, std::size_t place) {
    return {done.get(), place};
  }
};

template <class T>
struct joined<std::vector<T>> {
  static std::vector<T> all(const std::vector<task<std::vector<T>>>& parts) {
    std::vector<T> values;
    for (const task<std::vector<T>>& part : parts)
      for (const T& value : part.get())
        values.push_back(value);
    return values;
  }
  static std::pair<std::vector<T>, std::size_t> first(const task<std::vector<T>>& done, std::size_t place) {
    return {done.get(), place};
  }
};

template <>
struct joined<void> {
  template <class Tasks>
  static void all(const Tasks& parts) {
    for (const auto& part : parts)
      part.get();
  }
  template <class Task>
  static std::size_t first(const Task& done, std::size_t place) {
    return done.get(), place;
  }
};

} // namespace reamp_detail

template <class Iterator, class T = typename std::iterator_traits<Iterator>::value_type::result_type,
          class Result = decltype(reamp_detail::joined<T>::all(std::vector<task<T>>()))>
task<Result> when_all(Iterator first, Iterator last) {
  const auto parts = std::make_shared<std::vector<task<T>>>(first, last);
  const auto left = std::make_shared<std::atomic<std::size_t>>(parts->size() + 1);
  const auto state = std::make_shared<reamp_detail::task_state<Result>>();
  const auto count_down = [=] {
    if (--*left == 0)
      state->complete([&] { return reamp_detail::joined<T>::all(*parts); });
  };
  for (const task<T>& part : *parts)
    part.then([=](task<T>) { count_down(); });
  count_down();
  return task<Result>(state);
}

// It fails only if all of them fail.
template <class Iterator, class T = typename std::iterator_traits<Iterator>::value_type::result_type,
          class Result = decltype(reamp_detail::joined<T>::first(task<T>(), 0))>
task<Result> when_any(Iterator first, Iterator last) {
  if (first == last)
    throw invalid_operation("when_any needs at least one task");
  const auto left = std::make_shared<std::atomic<std::size_t>>(std::distance(first, last));
  const task_completion_event<Result> event;
  for (std::size_t place = 0; first != last; ++first, ++place)
    first->then([=](task<T> done) {
      try {
        event.set(reamp_detail::joined<T>::first(done, place));
      } catch (...) {
        if (--*left == 0)
          event.set_exception(std::current_exception());
      }
    });
  return task<Result>(event.shared_state());
}

template <class T, REAMP_DETAIL_REQUIRES(!std::is_void<T>::value)>
auto operator&&(const task<T>& first, const task<T>& second) -> decltype(when_all(&first, &first)) {
  const task<T> both[] = {first, second};
  return when_all(both, both + 2);
}

template <class T>
task<std::vector<T>> operator&&(const task<std::vector<T>>& first, const task<T>& second) {
  return first && when_all(&second, &second + 1);
}

template <class T>
task<std::vector<T>> operator&&(const task<T>& first, const task<std::vector<T>>& second) {
  return when_all(&first, &first + 1) && second;
}

template <class T>
task<T> operator||(const task<T>& first, const task<T>& second) {
  const task<T> both[] = {first, second};
  return when_any(both, both + 2).then([](std::pair<T, std::size_t> winner) { return winner.first; });
}

template <class T = void>
task<T> operator||(const task<void>& first, const task<void>& second) {
  const task<T> both[] = {first, second};
  return when_any(both, both + 2).then([](std::size_t) {});
}

} // namespace Concurrency
