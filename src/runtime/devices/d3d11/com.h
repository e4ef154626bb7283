#pragma once

#include "os/os.h"

#include <d3d11.h>
#include <dxgi1_2.h>

// Descriptions name the fields that matter, and leave the others zero.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

namespace reamp::runtime::d3d11 {

/// One reference to a COM object, or none.
template <class Interface>
class Com {
public:
  Com() = default;
  Com(const Com& other) : object_(other.share()) {}
  Com(Com&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Com& operator=(Com other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Com() {
    // A driver would wait for its threads.
    if (object_ && !os::hasEndedOtherThreads())
      object_->Release();
  }

  /// Empty if it is null, or lacks the interface.
  static Com from(IUnknown* object) {
    Com result;
    if (object)
      object->QueryInterface(__uuidof(Interface), result.putVoid());
    return result;
  }

  Interface* get() const { return object_; }
  Interface* operator->() const { return object_; }
  explicit operator bool() const { return object_ != nullptr; }

  /// The caller gets a reference of its own.
  Interface* share() const {
    if (object_)
      object_->AddRef();
    return object_;
  }

  /// For a function that stores a reference.
  Interface** put() {
    *this = Com();
    return &object_;
  }
  void** putVoid() { return reinterpret_cast<void**>(put()); }

private:
  Interface* object_ = nullptr;
};

/// Only this interface has one address for each object.
inline const void* identityOf(IUnknown* object) {
  return Com<IUnknown>::from(object).get();
}

} // namespace reamp::runtime::d3d11
