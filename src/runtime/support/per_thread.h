#pragma once

#include "os/os.h"

namespace reamp::runtime {

/// This thread's own T, destroyed when the thread ends. A plain thread_local would already be gone when the
/// destructors of a program's global views call the runtime.
template <class T>
T& perThread() {
  static thread_local T* instance = nullptr;
  if (instance) [[likely]]
    return *instance;
  static const os::ThreadSlot slot([](void* object) {
    instance = nullptr;
    delete static_cast<T*>(object);
  });
  instance = new T();
  slot.set(instance);
  return *instance;
}

} // namespace reamp::runtime
