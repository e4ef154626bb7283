#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace reamp::runtime {

/// Uninitialised elements that stay off the heap while there are at most N of them.
template <class T, size_t N>
class InlineArray {
  static_assert(std::is_trivial_v<T>);

public:
  explicit InlineArray(size_t size)
      : heap_(size > N ? new T[size] : nullptr), items_(heap_ ? heap_.get() : inline_, size) {}
  InlineArray(const InlineArray&) = delete;
  InlineArray& operator=(const InlineArray&) = delete;

  std::span<T> items() const { return items_; }
  T& operator[](size_t i) const { return items_[i]; }

private:
  T inline_[N];
  std::unique_ptr<T[]> heap_;
  std::span<T> items_;
};

} // namespace reamp::runtime
