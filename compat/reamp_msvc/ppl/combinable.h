#pragma once

#include <reamp/detail/config.h>

#include <atomic>

namespace Concurrency {

// A value for each thread. A thread finds its own in a list that only grows, so it needs no lock.
template <class T>
class combinable {
public:
  combinable() : make_([] { return T(); }) {}
  template <class Function, class = decltype(std::declval<Function&>()())>
  explicit combinable(Function make) : make_(make) {}
  combinable(const combinable& other) { *this = other; }
  ~combinable() { clear(); }

  combinable& operator=(const combinable& other) {
    if (this != &other) {
      clear();
      make_ = other.make_;
      for (const slot* each = other.first_; each != nullptr; each = each->next)
        first_ = new slot{each->owner, first_, {}, each->value};
    }
    return *this;
  }

  T& local(bool& existed) {
    const std::thread::id self = std::this_thread::get_id();
    slot* own = first_.load(std::memory_order_acquire);
    while (own != nullptr && own->owner != self)
      own = own->next;
    existed = own != nullptr;
    if (!existed) {
      own = new slot{self, first_, {}, make_()};
      while (!first_.compare_exchange_weak(own->next, own)) {
      }
    }
    return own->value;
  }

  T& local() {
    bool existed = false;
    return local(existed);
  }

  template <class Function>
  T combine(Function join) const {
    slot* each = first_;
    T result = each == nullptr ? make_() : each->value;
    while (each != nullptr && (each = each->next) != nullptr)
      result = join(result, each->value);
    return result;
  }

  template <class Function>
  void combine_each(Function function) const {
    for (slot* each = first_; each != nullptr; each = each->next)
      function(each->value);
  }

  void clear() {
    while (slot* each = first_) {
      first_ = each->next;
      delete each;
    }
  }

private:
  struct slot {
    std::thread::id owner;
    slot* next;
    char gap[64]; // Other threads read the links, and must not share a cache line with any value.
    T value;
    char end_gap[64];
  };

  std::function<T()> make_;
  std::atomic<slot*> first_{nullptr};
};

} // namespace Concurrency
