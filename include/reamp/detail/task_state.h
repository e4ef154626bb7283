// What the copies of a task share, and the threads that run tasks.
#pragma once

#include <reamp/detail/config.h>

#include <list>

namespace Concurrency {
namespace reamp_detail {

// A task may block on another, so this adds a thread whenever the waiting jobs have not moved for a while.
class task_threads {
public:
  static void post(std::function<void()> job) {
    static task_threads& threads = *new task_threads;
    const std::lock_guard<std::mutex> lock(threads.mutex_);
    threads.jobs_.push_back(std::move(job));
    threads.has_jobs_.notify_one();
    if (threads.jobs_.size() > threads.idle_)
      threads.is_short_.notify_one();
  }

private:
  task_threads() { std::thread(&task_threads::supervise, this).detach(); }

  void supervise() {
    const unsigned cores = std::thread::hardware_concurrency();
    for (std::unique_lock<std::mutex> lock(mutex_);;) {
      is_short_.wait(lock, [this] { return jobs_.size() > idle_; });
      const auto before = started_;
      if (workers_ >= cores)
        is_short_.wait_for(lock, std::chrono::milliseconds(2), [] { return false; });
      if (started_ == before) {
        ++workers_, ++idle_;
        std::thread(&task_threads::work, this).detach();
      }
    }
  }

  void work() {
    std::unique_lock<std::mutex> lock(mutex_);
    while (has_jobs_.wait_for(lock, std::chrono::seconds(1), [this] { return !jobs_.empty(); })) {
      std::function<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
      --idle_, ++started_;
      lock.unlock();
      job();
      job = nullptr;
      lock.lock();
      ++idle_;
    }
    --workers_, --idle_;
  }

  std::mutex mutex_;
  std::condition_variable has_jobs_, is_short_;
  std::list<std::function<void()>> jobs_;
  std::size_t workers_ = 0, idle_ = 0, started_ = 0;
};

template <class T>
class task_state {
public:
  // Takes the function's result or its exception, unless the task has an outcome already.
  template <class Function>
  bool complete(Function function) {
    if (is_claimed_.exchange(true))
      return false;
    try {
      keep(function, std::is_void<T>());
    } catch (...) {
      promise_.set_exception(std::current_exception());
    }
    std::vector<std::function<void()>> followers;
    {
      const std::lock_guard<std::mutex> lock(mutex_);
      is_done_ = true;
      followers.swap(followers_);
    }
    for (std::function<void()>& follower : followers)
      task_threads::post(std::move(follower));
    return true;
  }

  bool fail(std::exception_ptr error) {
    return complete([&]() -> T { std::rethrow_exception(error); });
  }

  void when_done(std::function<void()> follower) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (is_done_)
      task_threads::post(std::move(follower));
    else
      followers_.push_back(std::move(follower));
  }

  const std::shared_future<T>& result() const { return result_; }

private:
  template <class Function>
  void keep(Function& function, std::false_type) {
    promise_.set_value(function());
  }
  template <class Function>
  void keep(Function& function, std::true_type) {
    function();
    promise_.set_value();
  }

  std::promise<T> promise_;
  const std::shared_future<T> result_ = promise_.get_future().share();
  std::atomic<bool> is_claimed_{false};
  std::mutex mutex_;
  bool is_done_ = false;
  std::vector<std::function<void()>> followers_;
};

} // namespace reamp_detail
} // namespace Concurrency
