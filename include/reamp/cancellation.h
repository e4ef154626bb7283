// The Parallel Patterns Library's tokens, by which a task or a group of tasks is canceled.
#pragma once

#include <reamp/detail/config.h>

#include <list>

namespace Concurrency {

class task_canceled : public std::exception {
public:
  const char* what() const noexcept override { return "the task was canceled"; }
};

class cancellation_token_registration {
  friend class cancellation_token;
  std::weak_ptr<std::function<void()>> callback_;
};

class cancellation_token {
public:
  static cancellation_token none() { return cancellation_token(); }

  bool is_cancelable() const { return state_ != nullptr; }
  bool is_canceled() const { return state_ != nullptr && state_->is_canceled; }

  // After a cancellation, the function is called at once.
  template <class Function>
  cancellation_token_registration register_callback(const Function& function) const {
    cancellation_token_registration registration;
    if (state_ == nullptr)
      return registration;
    const std::lock_guard<std::recursive_mutex> lock(state_->mutex);
    if (state_->is_canceled) {
      function();
    } else {
      state_->callbacks.push_back(std::make_shared<std::function<void()>>(function));
      registration.callback_ = state_->callbacks.back();
    }
    return registration;
  }

  // Waits for a callback that another thread is in.
  void deregister_callback(const cancellation_token_registration& registration) const {
    if (state_ == nullptr)
      return;
    const std::lock_guard<std::recursive_mutex> lock(state_->mutex);
    state_->callbacks.remove(registration.callback_.lock());
  }

  friend bool operator==(const cancellation_token& a, const cancellation_token& b) {
    return a.state_ == b.state_;
  }
  friend bool operator!=(const cancellation_token& a, const cancellation_token& b) { return !(a == b); }

private:
  friend class cancellation_token_source;

  struct state {
    std::recursive_mutex mutex;
    std::atomic<bool> is_canceled{false};
    std::list<std::shared_ptr<std::function<void()>>> callbacks;
  };

  cancellation_token() {}

  std::shared_ptr<state> state_;
};

class cancellation_token_source {
public:
  cancellation_token_source() { token_.state_ = std::make_shared<cancellation_token::state>(); }

  static cancellation_token_source create_linked_source(const cancellation_token& parent) {
    const cancellation_token_source source;
    parent.register_callback([source] { source.cancel(); });
    return source;
  }

  cancellation_token get_token() const { return token_; }

  void cancel() const {
    cancellation_token::state& state = *token_.state_;
    const std::lock_guard<std::recursive_mutex> lock(state.mutex);
    state.is_canceled = true;
    while (!state.callbacks.empty()) {
      const auto callback = state.callbacks.back();
      state.callbacks.pop_back();
      (*callback)();
    }
  }

private:
  cancellation_token token_;
};

} // namespace Concurrency
