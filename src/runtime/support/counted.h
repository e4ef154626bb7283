// Reference counts that live inside an object, so that the C API can hand out plain pointers.
#pragma once

#include "runtime/support/sanitizers.h"

#include <atomic>
#include <cstddef>
#include <utility>

namespace reamp::runtime {

/// A new object has one reference.
template <class Derived>
class Counted {
public:
  void retain() { references_.fetch_add(1, std::memory_order_relaxed); }
  void release() {
    noteRelease(&references_);
    if (references_.fetch_sub(1, std::memory_order_acq_rel) != 1)
      return;
    noteAcquire(&references_);
    delete static_cast<Derived*>(this);
  }

private:
  friend Derived;
  Counted() = default;

  std::atomic<size_t> references_{1};
};

template <class T>
class Ref {
public:
  Ref() = default;
  explicit Ref(T& object) : object_(&object) { object.retain(); }
  Ref(const Ref&) = delete;
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_)
      object_->release();
  }

  T* get() const { return object_; }
  T* operator->() const { return object_; }

private:
  T* object_ = nullptr;
};

} // namespace reamp::runtime
