// The operators of the short vectors. They are templates, so a program's own overload of one takes
// precedence.
#pragma once

#include <reamp/graphics/short_vector.h>

namespace Concurrency {
namespace reamp_detail {

// An operand that takes no part in deduction, and so may need a conversion.
template <class T>
using converted_to = typename std::enable_if<true, T>::type;

#define REAMP_DETAIL_FOR_VECTORS_IF(...) template <class S, int N, REAMP_DETAIL_REQUIRES(__VA_ARGS__)>

#define REAMP_DETAIL_WITH_SCALAR(op, condition, ...)                                                         \
  REAMP_DETAIL_FOR_VECTORS_IF(condition)                                                                     \
  constexpr __VA_ARGS__ operator op(const vector_of<S, N>& left, converted_to<S> right) restrict(cpu, amp) { \
    return left op vector_of<S, N>(right);                                                                   \
  }                                                                                                          \
  REAMP_DETAIL_FOR_VECTORS_IF(condition)                                                                     \
  constexpr __VA_ARGS__ operator op(converted_to<S> left, const vector_of<S, N>& right) restrict(cpu, amp) { \
    return vector_of<S, N>(left) op right;                                                                   \
  }

#define REAMP_DETAIL_BINARY(op, compound, name, condition)                                                   \
  struct name {                                                                                              \
    template <class S>                                                                                       \
    static constexpr S of(S left, S right) restrict(cpu, amp) {                                              \
      return left op right;                                                                                  \
    }                                                                                                        \
  };                                                                                                         \
  REAMP_DETAIL_WITH_SCALAR(op, condition, vector_of<S, N>)                                                   \
  REAMP_DETAIL_FOR_VECTORS_IF(condition)                                                                     \
  vector_of<S, N>& operator compound(vector_of<S, N>& left,                                                  \
                                     const converted_to<vector_of<S, N>>& right) restrict(cpu, amp) {        \
    return left = reamp_detail::pairwise<name>(left, right);                                                 \
  }                                                                                                          \
  REAMP_DETAIL_FOR_VECTORS_IF(condition)                                                                     \
  vector_of<S, N>& operator compound(vector_of<S, N>& left, converted_to<S> right) restrict(cpu, amp) {      \
    return left = reamp_detail::pairwise<name>(left, vector_of<S, N>(right));                                \
  }

#define REAMP_DETAIL_INTEGER_BINARY(op, compound, name)                                                      \
  REAMP_DETAIL_BINARY(op, compound, name, std::is_integral<S>::value)                                        \
  REAMP_DETAIL_FOR_VECTORS_IF(std::is_integral<S>::value)                                                    \
  constexpr vector_of<S, N> operator op(const vector_of<S, N>& left,                                         \
                                        const vector_of<S, N>& right) restrict(cpu, amp) {                   \
    return reamp_detail::pairwise<name>(left, right);                                                        \
  }

#define REAMP_DETAIL_UNARY(op, name, ...)                                                                    \
  struct name {                                                                                              \
    template <class S>                                                                                       \
    static constexpr S of(S value, S) restrict(cpu, amp) {                                                   \
      return op value;                                                                                       \
    }                                                                                                        \
  };                                                                                                         \
  REAMP_DETAIL_FOR_VECTORS_IF(__VA_ARGS__)                                                                   \
  constexpr vector_of<S, N> operator op(const vector_of<S, N>& value) restrict(cpu, amp) {                   \
    return reamp_detail::pairwise<name>(value, value);                                                       \
  }

#define REAMP_DETAIL_STEP(op, compound, plain)                                                               \
  template <class S, int N>                                                                                  \
  vector_of<S, N>& operator op(vector_of<S, N>& value) restrict(cpu, amp) {                                  \
    return value compound S(1);                                                                              \
  }                                                                                                          \
  template <class S, int N>                                                                                  \
  vector_of<S, N> operator op(vector_of<S, N>& value, int) restrict(cpu, amp) {                              \
    const vector_of<S, N> before = value;                                                                    \
    op value;                                                                                                \
    return before;                                                                                           \
  }                                                                                                          \
  /* The compiler steps a swizzle by adding the int 1, which a norm does not take by itself. */              \
  template <class S, int N, class One,                                                                       \
            REAMP_DETAIL_REQUIRES(is_clamped<S>::value&& std::is_same<One, int>::value)>                     \
  constexpr vector_of<S, N> operator plain(const vector_of<S, N>& value, One step) restrict(cpu, amp) {      \
    return value plain S(step);                                                                              \
  }

// clang-format off
REAMP_DETAIL_BINARY(+, +=, sum_of, N > 1)
REAMP_DETAIL_BINARY(-, -=, difference_of, N > 1)
REAMP_DETAIL_BINARY(*, *=, product_of, N > 1)
REAMP_DETAIL_BINARY(/, /=, quotient_of, N > 1)
REAMP_DETAIL_INTEGER_BINARY(%, %=, remainder_of)
REAMP_DETAIL_INTEGER_BINARY(^, ^=, exclusive_or_of)
REAMP_DETAIL_INTEGER_BINARY(|, |=, inclusive_or_of)
REAMP_DETAIL_INTEGER_BINARY(&, &=, and_of)
REAMP_DETAIL_INTEGER_BINARY(<<, <<=, left_shift_of)
REAMP_DETAIL_INTEGER_BINARY(>>, >>=, right_shift_of)
REAMP_DETAIL_WITH_SCALAR(==, N > 1, bool)
REAMP_DETAIL_WITH_SCALAR(!=, N > 1, bool)
REAMP_DETAIL_UNARY(-, negative_of, std::is_signed<S>::value || std::is_same<S, graphics::norm>::value)
REAMP_DETAIL_UNARY(~, complement_of, std::is_integral<S>::value)
REAMP_DETAIL_STEP(++, +=, +)
REAMP_DETAIL_STEP(--, -=, -)
// clang-format on

#undef REAMP_DETAIL_STEP
#undef REAMP_DETAIL_UNARY
#undef REAMP_DETAIL_INTEGER_BINARY
#undef REAMP_DETAIL_BINARY
#undef REAMP_DETAIL_WITH_SCALAR
#undef REAMP_DETAIL_FOR_VECTORS_IF

} // namespace reamp_detail
} // namespace Concurrency
