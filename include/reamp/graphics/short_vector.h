// The eighteen short vectors. They are instances of one template, so a program compiles only those it uses.
#pragma once

#include <reamp/graphics/components.h>
#include <reamp/graphics/norm.h>

#define REAMP_DETAIL_EACH_SCALAR(X) X(int) X(uint) X(float) X(double) X(norm) X(unorm)

namespace Concurrency {
namespace graphics {

typedef unsigned int uint;

#define REAMP_DETAIL_NAME_VECTORS(S)                                                                         \
  typedef reamp_detail::vector_of<S, 2> S##_2;                                                               \
  typedef reamp_detail::vector_of<S, 3> S##_3;                                                               \
  typedef reamp_detail::vector_of<S, 4> S##_4;
REAMP_DETAIL_EACH_SCALAR(REAMP_DETAIL_NAME_VECTORS)
#undef REAMP_DETAIL_NAME_VECTORS

} // namespace graphics

namespace reamp_detail {

template <bool... Values>
struct flag_list {};

template <class... Types>
using are_numbers = std::is_same<flag_list<true, std::is_convertible<Types, float>::value...>,
                                 flag_list<std::is_convertible<Types, float>::value..., true>>;

// vector_operators.h defines these.
struct sum_of;
struct difference_of;
struct product_of;
struct quotient_of;

// Makes the compiler's messages say float_2.
#define REAMP_DETAIL_SHOW_NAMES(S)                                                                           \
  __attribute__((preferred_name(graphics::S##_2), preferred_name(graphics::S##_3),                           \
                 preferred_name(graphics::S##_4)))

template <class S, int N>
class REAMP_DETAIL_EACH_SCALAR(REAMP_DETAIL_SHOW_NAMES) vector_of : public components<S, N> {
  typedef components<S, N> base;

public:
  typedef S value_type;
  static const int size = N;

  constexpr vector_of() restrict(cpu, amp) noexcept : base(S()) {}
  constexpr vector_of(S all) restrict(cpu, amp) noexcept : base(all) {}

  template <class Number, REAMP_DETAIL_REQUIRES(is_clamped<S>::value&& are_numbers<Number>::value)>
  constexpr explicit vector_of(Number all) restrict(cpu, amp) : base(static_cast<S>(all)) {}

  template <class... Numbers,
            REAMP_DETAIL_REQUIRES(sizeof...(Numbers) == N && are_numbers<Numbers...>::value)>
  constexpr vector_of(Numbers... each) restrict(cpu, amp) : base(static_cast<S>(each)...) {}

  template <class From>
  constexpr explicit vector_of(const vector_of<From, N>& other) restrict(cpu, amp)
      : base(static_cast<const components<From, N>&>(other)) {}

  // These are not templates, so that either operand may be of a class that converts to a vector. The other
  // operators are in vector_operators.h.
#define REAMP_DETAIL_VECTOR_FRIEND(op, name)                                                                 \
  friend constexpr vector_of operator op(const vector_of& left, const vector_of& right) restrict(cpu, amp) { \
    return reamp_detail::pairwise<name>(left, right);                                                        \
  }

  REAMP_DETAIL_VECTOR_FRIEND(+, sum_of)
  REAMP_DETAIL_VECTOR_FRIEND(-, difference_of)
  REAMP_DETAIL_VECTOR_FRIEND(*, product_of)
  REAMP_DETAIL_VECTOR_FRIEND(/, quotient_of)
#undef REAMP_DETAIL_VECTOR_FRIEND

  friend constexpr bool operator==(const vector_of& left, const vector_of& right) restrict(cpu, amp) {
    return reamp_detail::all_equal(left, right);
  }

  friend constexpr bool operator!=(const vector_of& left, const vector_of& right) restrict(cpu, amp) {
    return !reamp_detail::all_equal(left, right);
  }
};

#undef REAMP_DETAIL_SHOW_NAMES

template <class S, int N>
const int vector_of<S, N>::size;

template <class S>
struct is_vector_scalar
    : std::integral_constant<bool, std::is_same<S, int>::value || std::is_same<S, unsigned>::value ||
                                       std::is_same<S, float>::value || std::is_same<S, double>::value ||
                                       is_clamped<S>::value> {};

} // namespace reamp_detail

namespace graphics {

template <class Scalar, int Size>
struct short_vector {
  static_assert(reamp_detail::is_vector_scalar<Scalar>::value && Size >= 1 && Size <= 4,
                "a short vector has 1 to 4 components of int, uint, float, double, norm or unorm [C2338]");
  typedef typename std::conditional<Size == 1, Scalar, reamp_detail::vector_of<Scalar, Size>>::type type;
};

template <class Scalar>
struct short_vector_traits {
  static_assert(reamp_detail::is_vector_scalar<Scalar>::value,
                "the type must be int, uint, float, double, norm, unorm, or a short vector of those [C2338]");
  typedef Scalar value_type;
  static const int size = 1;
};

template <class Scalar, int Size>
struct short_vector_traits<reamp_detail::vector_of<Scalar, Size>> {
  typedef Scalar value_type;
  static const int size = Size;
};

template <class Scalar>
const int short_vector_traits<Scalar>::size;
template <class Scalar, int Size>
const int short_vector_traits<reamp_detail::vector_of<Scalar, Size>>::size;

} // namespace graphics
} // namespace Concurrency
