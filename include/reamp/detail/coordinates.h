// The storage and the arithmetic that index and extent share.
#pragma once

#include <reamp/detail/config.h>

namespace Concurrency {
namespace reamp_detail {

constexpr int max_rank = 128;

template <class Derived, int N>
class coordinates {
  static_assert(N >= 1, "the rank must be at least 1 [C2338]");
  static_assert(N <= max_rank, "the rank must be at most 128 [C2338]");

public:
  static const int rank = N;
  typedef int value_type;

  coordinates() restrict(cpu, amp) : values_() {}

  explicit coordinates(int c0) restrict(cpu, amp) : values_{c0} {
    static_assert(N == 1, "one component was given, but the rank is not 1 [C2338]");
  }

  coordinates(int c0, int c1) restrict(cpu, amp) {
    static_assert(N == 2, "two components were given, but the rank is not 2 [C2338]");
    values_[0] = c0;
    values_[1] = c1;
  }

  coordinates(int c0, int c1, int c2) restrict(cpu, amp) {
    static_assert(N == 3, "three components were given, but the rank is not 3 [C2338]");
    values_[0] = c0;
    values_[1] = c1;
    values_[2] = c2;
  }

  explicit coordinates(const int* components) restrict(cpu, amp) {
    for (int d = 0; d < N; ++d)
      values_[d] = components[d];
  }

  int operator[](unsigned dimension) const restrict(cpu, amp) { return values_[dimension]; }
  int& operator[](unsigned dimension) restrict(cpu, amp) { return values_[dimension]; }

  friend bool operator==(const Derived& left, const Derived& right) restrict(cpu, amp) {
    bool equal = true;
    for (int d = 0; d < N; ++d)
      equal &= left[d] == right[d];
    return equal;
  }

  friend bool operator!=(const Derived& left, const Derived& right) restrict(cpu, amp) {
    return !(left == right);
  }

#define REAMP_DETAIL_WITH_SCALAR(op, compound)                                                               \
  Derived& operator compound(int right) restrict(cpu, amp) {                                                 \
    for (int d = 0; d < N; ++d)                                                                              \
      values_[d] compound right;                                                                             \
    return self();                                                                                           \
  }                                                                                                          \
  friend Derived operator op(const Derived& left, int right) restrict(cpu, amp) {                            \
    Derived result(left);                                                                                    \
    return result compound right;                                                                            \
  }                                                                                                          \
  friend Derived operator op(int left, const Derived& right) restrict(cpu, amp) {                            \
    Derived result;                                                                                          \
    for (int d = 0; d < N; ++d)                                                                              \
      result[d] = left op right[d];                                                                          \
    return result;                                                                                           \
  }

#define REAMP_DETAIL_WITH_SAME_TYPE(op, compound)                                                            \
  Derived& operator compound(const Derived& right) restrict(cpu, amp) {                                      \
    for (int d = 0; d < N; ++d)                                                                              \
      values_[d] compound right[d];                                                                          \
    return self();                                                                                           \
  }                                                                                                          \
  friend Derived operator op(const Derived& left, const Derived& right) restrict(cpu, amp) {                 \
    Derived result(left);                                                                                    \
    return result compound right;                                                                            \
  }

  REAMP_DETAIL_WITH_SCALAR(+, +=)
  REAMP_DETAIL_WITH_SCALAR(-, -=)
  REAMP_DETAIL_WITH_SCALAR(*, *=)
  REAMP_DETAIL_WITH_SCALAR(/, /=)
  REAMP_DETAIL_WITH_SCALAR(%, %=)
  REAMP_DETAIL_WITH_SAME_TYPE(+, +=)
  REAMP_DETAIL_WITH_SAME_TYPE(-, -=)
#undef REAMP_DETAIL_WITH_SCALAR
#undef REAMP_DETAIL_WITH_SAME_TYPE

  Derived& operator++() restrict(cpu, amp) { return *this += 1; }
  Derived& operator--() restrict(cpu, amp) { return *this -= 1; }

  Derived operator++(int) restrict(cpu, amp) {
    const Derived before(self());
    ++*this;
    return before;
  }

  Derived operator--(int) restrict(cpu, amp) {
    const Derived before(self());
    --*this;
    return before;
  }

private:
  Derived& self() restrict(cpu, amp) { return static_cast<Derived&>(*this); }

  // A bad rank has had its message above, and should get no second one here.
  int values_[N >= 1 ? N : 1];
};

template <class Derived, int N>
const int coordinates<Derived, N>::rank;

template <class T>
struct is_int : std::is_same<typename std::remove_const<T>::type, int> {};

} // namespace reamp_detail
} // namespace Concurrency
