#pragma once

#include "runtime/support/error.h"

#include <cstdlib>
#include <memory>

namespace reamp::runtime::checked {

/// A large one takes memory only where it is written.
template <class T>
class ZeroedArray {
public:
  ZeroedArray() = default;
  explicit ZeroedArray(uint64_t count) : items_(static_cast<T*>(std::calloc(count + 1, sizeof(T)))) {
    if (!items_)
      fail(REAMP_OUT_OF_MEMORY, "the checked device cannot allocate ", count * sizeof(T), " bytes");
  }

  T* data() const { return items_.get(); }
  T& operator[](uint64_t place) const { return items_.get()[place]; }

private:
  struct Free {
    void operator()(T* items) const { std::free(items); }
  };

  std::unique_ptr<T, Free> items_;
};

} // namespace reamp::runtime::checked
