#pragma once

#include <reamp/task.h>
#include <reamp_msvc/ppl/scheduler.h>

namespace Concurrency {

template <class Function>
class task_handle {
public:
  task_handle(const Function& function) : function_(function) {}
  void operator()() const { function_(); }

private:
  Function function_;
};

template <class Function>
task_handle<Function> make_task(const Function& function) {
  return function;
}

class task_group {
public:
  task_group() {}
  explicit task_group(cancellation_token token)
      : token_(token), watch_(token.register_callback([this] { cancel(); })) {}
  ~task_group() { token_.deregister_callback(watch_); }

  template <class Function>
  void run(const Function& function) {
    jobs_.run(function);
  }

  template <class Function>
  task_group_status run_and_wait(const Function& function) {
    return jobs_.wait(std::cref(function)) ? completed : canceled;
  }

  task_group_status wait() { return jobs_.wait(nullptr) ? completed : canceled; }
  void cancel() { jobs_.cancel(); }
  bool is_canceling() const { return jobs_.is_canceling(); }

private:
  reamp_detail::job_group jobs_;
  cancellation_token token_ = cancellation_token::none();
  cancellation_token_registration watch_;
};

class structured_task_group : public task_group {
public:
  using task_group::task_group;
};

inline bool is_current_task_group_canceling() {
  return reamp_detail::job_group::current_is_canceling();
}

template <class Function>
void run_with_cancellation_token(const Function& function, cancellation_token token) {
  task_group(token).run_and_wait(function);
}

} // namespace Concurrency
