// What the namespace direct3d offers for an accelerator_view of any device: its timeout and its lock.
#pragma once

#include <reamp/accelerator.h>

namespace Concurrency {
namespace direct3d {

inline accelerator_view create_accelerator_view(const accelerator& device, bool disable_timeout,
                                                queuing_mode mode = queuing_mode_automatic) {
  if (!disable_timeout)
    return device.create_view(mode);
  reamp_device* handle = reamp_queue_device(reamp_detail::internals::queue_of(device.get_default_view()));
  reamp_queue* queue = nullptr;
  reamp_detail::check(
      reamp_queue_create_without_timeout(handle, static_cast<reamp_queuing_mode>(mode), &queue));
  return reamp_detail::adopt_queue(queue);
}

inline bool is_timeout_disabled(const accelerator_view& view) {
  return reamp_queue_is_timeout_disabled(reamp_detail::internals::queue_of(view)) != 0;
}

inline void d3d_access_lock(const accelerator_view& view) {
  reamp_detail::check(reamp_queue_lock(reamp_detail::internals::queue_of(view)));
}

inline bool d3d_access_try_lock(const accelerator_view& view) {
  return reamp_queue_try_lock(reamp_detail::internals::queue_of(view)) != 0;
}

inline void d3d_access_unlock(const accelerator_view& view) {
  reamp_detail::check(reamp_queue_unlock(reamp_detail::internals::queue_of(view)));
}

struct adopt_d3d_access_lock_t {};

class scoped_d3d_access_lock {
public:
  explicit scoped_d3d_access_lock(const accelerator_view& view)
      : queue_(reamp_detail::internals::queue_of(view)) {
    reamp_detail::check(reamp_queue_lock(queue_));
    reamp_queue_retain(queue_);
  }

  explicit scoped_d3d_access_lock(const accelerator_view& view, adopt_d3d_access_lock_t)
      : queue_(reamp_detail::internals::queue_of(view)) {
    reamp_queue_retain(queue_);
  }

  scoped_d3d_access_lock(scoped_d3d_access_lock&& other) noexcept : queue_(other.queue_) {
    other.queue_ = nullptr;
  }

  scoped_d3d_access_lock& operator=(scoped_d3d_access_lock&& other) noexcept {
    scoped_d3d_access_lock taken(std::move(other));
    std::swap(queue_, taken.queue_);
    return *this;
  }

  ~scoped_d3d_access_lock() {
    if (queue_)
      reamp_queue_unlock(queue_);
    reamp_queue_release(queue_);
  }

private:
  reamp_queue* queue_; // Null once moved from.
};

} // namespace direct3d
} // namespace Concurrency
