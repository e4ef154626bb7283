#pragma once

#include <new>
#include <pthread.h>

namespace reamp::runtime {

/// This thread's own T, destroyed when the thread ends. A plain thread_local would already be gone when the
/// destructors of a program's global views call the runtime.
template <class T>
T& perThread() {
  static thread_local T* instance = nullptr;
  if (instance) [[likely]]
    return *instance;
  static const pthread_key_t key = [] {
    pthread_key_t created{};
    auto destroy = [](void* object) {
      instance = nullptr;
      delete static_cast<T*>(object);
    };
    if (pthread_key_create(&created, destroy) != 0)
      throw std::bad_alloc();
    return created;
  }();
  instance = new T();
  pthread_setspecific(key, instance);
  return *instance;
}

} // namespace reamp::runtime
