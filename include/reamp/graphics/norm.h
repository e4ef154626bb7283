// norm and unorm: one float, held in [-1, 1] or in [0, 1].
#pragma once

#include <reamp/detail/config.h>

namespace Concurrency {
namespace reamp_detail {
template <int Lowest>
class clamped;
} // namespace reamp_detail

namespace graphics {
typedef reamp_detail::clamped<-1> norm;
typedef reamp_detail::clamped<0> unorm;
} // namespace graphics

namespace reamp_detail {

// Comparisons, and arithmetic with other types, go through the conversion to float.
template <int Lowest>
class __attribute__((preferred_name(graphics::norm), preferred_name(graphics::unorm))) clamped {
public:
  constexpr clamped() restrict(cpu, amp) noexcept : value_(0) {}

  // NaN gives 0.
  constexpr explicit clamped(float value) restrict(cpu, amp) noexcept
      : value_(value > Lowest    ? (value < 1 ? value : 1)
               : value <= Lowest ? Lowest
                                 : 0) {}

  template <class Number, REAMP_DETAIL_REQUIRES(std::is_arithmetic<Number>::value)>
  constexpr explicit clamped(Number value) restrict(cpu, amp) noexcept : clamped(static_cast<float>(value)) {}

  template <int Higher, REAMP_DETAIL_REQUIRES(Higher > Lowest)>
  constexpr clamped(clamped<Higher> narrower) restrict(cpu, amp) noexcept : value_(narrower) {}

  constexpr operator float() const restrict(cpu, amp) noexcept { return value_; }

#define REAMP_DETAIL_CLAMPED_OPERATOR(op, compound)                                                          \
  friend constexpr clamped operator op(const clamped& left, const clamped& right) restrict(cpu, amp) {       \
    return clamped(left.value_ op right.value_);                                                             \
  }                                                                                                          \
  clamped& operator compound(const clamped& right) restrict(cpu, amp) { return *this = *this op right; }

  REAMP_DETAIL_CLAMPED_OPERATOR(+, +=)
  REAMP_DETAIL_CLAMPED_OPERATOR(-, -=)
  REAMP_DETAIL_CLAMPED_OPERATOR(*, *=)
  REAMP_DETAIL_CLAMPED_OPERATOR(/, /=)
#undef REAMP_DETAIL_CLAMPED_OPERATOR

  clamped& operator++() restrict(cpu, amp) { return *this += clamped(1.0f); }
  clamped& operator--() restrict(cpu, amp) { return *this -= clamped(1.0f); }

  clamped operator++(int) restrict(cpu, amp) {
    const clamped before = *this;
    ++*this;
    return before;
  }

  clamped operator--(int) restrict(cpu, amp) {
    const clamped before = *this;
    --*this;
    return before;
  }

private:
  float value_;
};

// A template, so that a unorm does not convert to it. The negative of a unorm is a float.
template <int Lowest, REAMP_DETAIL_REQUIRES(Lowest < 0)>
constexpr clamped<Lowest> operator-(clamped<Lowest> value) restrict(cpu, amp) {
  return clamped<Lowest>(-static_cast<float>(value));
}

template <class T>
struct is_clamped : std::false_type {};
template <int Lowest>
struct is_clamped<clamped<Lowest>> : std::true_type {};

} // namespace reamp_detail
} // namespace Concurrency

#define NORM_MIN (::Concurrency::graphics::norm(-1.0f))
#define NORM_MAX (::Concurrency::graphics::norm(1.0f))
#define NORM_ZERO (::Concurrency::graphics::norm(0.0f))
#define UNORM_MIN (::Concurrency::graphics::unorm(0.0f))
#define UNORM_MAX (::Concurrency::graphics::unorm(1.0f))
#define UNORM_ZERO (::Concurrency::graphics::unorm(0.0f))
