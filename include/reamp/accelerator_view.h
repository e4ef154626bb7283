// An in-order queue of commands for one device.
#pragma once

#include <reamp/completion_future.h>
#include <reamp/enums.h>

namespace Concurrency {

class accelerator;

namespace reamp_detail {

inline reamp_device* find_device(const char* path) {
  reamp_device* device = nullptr;
  check(reamp_device_find(path, &device));
  return device;
}

} // namespace reamp_detail

class accelerator_view {
public:
  accelerator_view(const accelerator_view& other) noexcept : queue_(other.queue_) {
    reamp_queue_retain(queue_);
  }
  ~accelerator_view() { reamp_queue_release(queue_); }

  accelerator_view& operator=(const accelerator_view& other) noexcept {
    accelerator_view shared(other);
    std::swap(queue_, shared.queue_);
    return *this;
  }

  inline Concurrency::accelerator get_accelerator() const;
  bool get_is_auto_selection() const { return queue_ == nullptr; }
  bool get_is_debug() const { return reamp_device_get_info(device())->is_debug != 0; }
  unsigned get_version() const { return reamp_device_get_info(device())->version; }

  Concurrency::queuing_mode get_queuing_mode() const {
    return static_cast<Concurrency::queuing_mode>(reamp_queue_mode(handle()));
  }

  REAMP_DETAIL_PROPERTY(accelerator, Concurrency::accelerator);
  REAMP_DETAIL_PROPERTY(is_auto_selection, bool);
  REAMP_DETAIL_PROPERTY(is_debug, bool);
  REAMP_DETAIL_PROPERTY(version, unsigned);
  REAMP_DETAIL_PROPERTY(queuing_mode, Concurrency::queuing_mode);

  void flush() const { reamp_detail::check(reamp_queue_flush(handle())); }
  void wait() const { reamp_detail::check(reamp_queue_wait(handle())); }

  completion_future create_marker() const {
    reamp_event* event = nullptr;
    reamp_detail::check(reamp_queue_create_marker(handle(), &event));
    return reamp_detail::adopt_event(event);
  }

  bool operator==(const accelerator_view& other) const { return handle() == other.handle(); }
  bool operator!=(const accelerator_view& other) const { return handle() != other.handle(); }

private:
  friend struct reamp_detail::internals;

  accelerator_view(reamp_detail::adopt_reference, reamp_queue* queue) noexcept : queue_(queue) {}

  reamp_queue* handle() const {
    return queue_ ? queue_ : reamp_device_default_queue(reamp_detail::find_device("default"));
  }
  reamp_device* device() const { return reamp_queue_device(handle()); }

  reamp_queue* queue_; // Null for the auto-selection view.
};

namespace reamp_detail {

inline accelerator_view adopt_queue(reamp_queue* queue) {
  return internals::make<accelerator_view>(adopt_reference(), queue);
}

inline accelerator_view share_queue(reamp_queue* queue) {
  reamp_queue_retain(queue);
  return adopt_queue(queue);
}

// Null leaves the choice to the runtime.
inline reamp_queue* chosen_queue(const accelerator_view& view) {
  return view.get_is_auto_selection() ? nullptr : internals::queue_of(view);
}

} // namespace reamp_detail
} // namespace Concurrency

// Each of the two classes returns the other.
#include <reamp/accelerator.h>
