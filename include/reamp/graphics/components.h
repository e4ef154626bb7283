// All of a short vector that depends on its length: the components, and the swizzles that select them.
#pragma once

#include <reamp/detail/config.h>

namespace Concurrency {
namespace reamp_detail {

template <class S, int N>
class vector_of;

template <class S, int N>
struct components;

// Below, a component is a pair of arguments: its letter in xyzw, and its letter in rgba.

// A single component is real data, so that it has an address and binds to a reference.
#define REAMP_DETAIL_COMPONENT(p, P)                                                                         \
  union {                                                                                                    \
    S p;                                                                                                     \
    S P;                                                                                                     \
  };                                                                                                         \
  constexpr S get_##p() const restrict(cpu, amp) {                                                           \
    return p;                                                                                                \
  }                                                                                                          \
  void set_##p(S value) restrict(cpu, amp) {                                                                 \
    p = value;                                                                                               \
  }                                                                                                          \
  S& ref_##p() restrict(cpu, amp) {                                                                          \
    return p;                                                                                                \
  }                                                                                                          \
  S& ref_##P() restrict(cpu, amp) {                                                                          \
    return p;                                                                                                \
  }

// The setter takes a copy, for the sake of `v.yx = v`.
#define REAMP_DETAIL_SWIZZLE(length, name, colours, assignments, ...)                                        \
  constexpr vector_of<S, length> get_##name() const restrict(cpu, amp) {                                     \
    return vector_of<S, length>(__VA_ARGS__);                                                                \
  }                                                                                                          \
  void set_##name(vector_of<S, length> from) restrict(cpu, amp) {                                            \
    assignments;                                                                                             \
  }                                                                                                          \
  __declspec(property(get = get_##name, put = set_##name)) vector_of<S, length> name;                        \
  __declspec(property(get = get_##name, put = set_##name)) vector_of<S, length> colours;

#define REAMP_DETAIL_SWIZZLE_2(p, P, q, Q) REAMP_DETAIL_SWIZZLE(2, p##q, P##Q, (p = from.x, q = from.y), p, q)
#define REAMP_DETAIL_SWIZZLE_3(p, P, q, Q, s, T)                                                             \
  REAMP_DETAIL_SWIZZLE(3, p##q##s, P##Q##T, (p = from.x, q = from.y, s = from.z), p, q, s)
#define REAMP_DETAIL_SWIZZLE_4(p, P, q, Q, s, T, u, U)                                                       \
  REAMP_DETAIL_SWIZZLE(4, p##q##s##u, P##Q##T##U, (p = from.x, q = from.y, s = from.z, u = from.w), p, q, s, \
                       u)

// The swizzles that begin with the first component given, and use some or all of the others.
#define REAMP_DETAIL_LED_BY_OF_3(p, P, q, Q, s, T)                                                           \
  REAMP_DETAIL_SWIZZLE_2(p, P, q, Q)                                                                         \
  REAMP_DETAIL_SWIZZLE_2(p, P, s, T)                                                                         \
  REAMP_DETAIL_SWIZZLE_3(p, P, q, Q, s, T)                                                                   \
  REAMP_DETAIL_SWIZZLE_3(p, P, s, T, q, Q)

#define REAMP_DETAIL_LED_BY_PAIR(p, P, q, Q, s, T, u, U)                                                     \
  REAMP_DETAIL_SWIZZLE_2(p, P, q, Q)                                                                         \
  REAMP_DETAIL_SWIZZLE_3(p, P, q, Q, s, T)                                                                   \
  REAMP_DETAIL_SWIZZLE_3(p, P, q, Q, u, U)                                                                   \
  REAMP_DETAIL_SWIZZLE_4(p, P, q, Q, s, T, u, U)                                                             \
  REAMP_DETAIL_SWIZZLE_4(p, P, q, Q, u, U, s, T)

#define REAMP_DETAIL_LED_BY_OF_4(p, P, q, Q, s, T, u, U)                                                     \
  REAMP_DETAIL_LED_BY_PAIR(p, P, q, Q, s, T, u, U)                                                           \
  REAMP_DETAIL_LED_BY_PAIR(p, P, s, T, q, Q, u, U)                                                           \
  REAMP_DETAIL_LED_BY_PAIR(p, P, u, U, q, Q, s, T)

// clang-format off
template <class S>
struct components<S, 2> {
  REAMP_DETAIL_COMPONENT(x, r)
  REAMP_DETAIL_COMPONENT(y, g)
  REAMP_DETAIL_SWIZZLE_2(x, r, y, g)
  REAMP_DETAIL_SWIZZLE_2(y, g, x, r)

protected:
  constexpr components(S c0, S c1) restrict(cpu, amp) : x(c0), y(c1) {}
  constexpr explicit components(S all) restrict(cpu, amp) : x(all), y(all) {}

  template <class From>
  constexpr explicit components(const components<From, 2>& v) restrict(cpu, amp)
      : x(static_cast<S>(v.x)), y(static_cast<S>(v.y)) {}
};

template <class S>
struct components<S, 3> {
  REAMP_DETAIL_COMPONENT(x, r)
  REAMP_DETAIL_COMPONENT(y, g)
  REAMP_DETAIL_COMPONENT(z, b)
  REAMP_DETAIL_LED_BY_OF_3(x, r, y, g, z, b)
  REAMP_DETAIL_LED_BY_OF_3(y, g, x, r, z, b)
  REAMP_DETAIL_LED_BY_OF_3(z, b, x, r, y, g)

protected:
  constexpr components(S c0, S c1, S c2) restrict(cpu, amp) : x(c0), y(c1), z(c2) {}
  constexpr explicit components(S all) restrict(cpu, amp) : x(all), y(all), z(all) {}

  template <class From>
  constexpr explicit components(const components<From, 3>& v) restrict(cpu, amp)
      : x(static_cast<S>(v.x)), y(static_cast<S>(v.y)), z(static_cast<S>(v.z)) {}
};

template <class S>
struct components<S, 4> {
  REAMP_DETAIL_COMPONENT(x, r)
  REAMP_DETAIL_COMPONENT(y, g)
  REAMP_DETAIL_COMPONENT(z, b)
  REAMP_DETAIL_COMPONENT(w, a)
  REAMP_DETAIL_LED_BY_OF_4(x, r, y, g, z, b, w, a)
  REAMP_DETAIL_LED_BY_OF_4(y, g, x, r, z, b, w, a)
  REAMP_DETAIL_LED_BY_OF_4(z, b, x, r, y, g, w, a)
  REAMP_DETAIL_LED_BY_OF_4(w, a, x, r, y, g, z, b)

protected:
  constexpr components(S c0, S c1, S c2, S c3) restrict(cpu, amp) : x(c0), y(c1), z(c2), w(c3) {}
  constexpr explicit components(S all) restrict(cpu, amp) : x(all), y(all), z(all), w(all) {}

  template <class From>
  constexpr explicit components(const components<From, 4>& v) restrict(cpu, amp)
      : x(static_cast<S>(v.x)), y(static_cast<S>(v.y)), z(static_cast<S>(v.z)), w(static_cast<S>(v.w)) {}
};
// clang-format on

#undef REAMP_DETAIL_LED_BY_OF_4
#undef REAMP_DETAIL_LED_BY_PAIR
#undef REAMP_DETAIL_LED_BY_OF_3
#undef REAMP_DETAIL_SWIZZLE_4
#undef REAMP_DETAIL_SWIZZLE_3
#undef REAMP_DETAIL_SWIZZLE_2
#undef REAMP_DETAIL_SWIZZLE
#undef REAMP_DETAIL_COMPONENT

// `Op::of` for each pair of components.
template <class Op, class S>
constexpr vector_of<S, 2> pairwise(const vector_of<S, 2>& u, const vector_of<S, 2>& v) restrict(cpu, amp) {
  return vector_of<S, 2>(Op::of(u.x, v.x), Op::of(u.y, v.y));
}

template <class Op, class S>
constexpr vector_of<S, 3> pairwise(const vector_of<S, 3>& u, const vector_of<S, 3>& v) restrict(cpu, amp) {
  return vector_of<S, 3>(Op::of(u.x, v.x), Op::of(u.y, v.y), Op::of(u.z, v.z));
}

template <class Op, class S>
constexpr vector_of<S, 4> pairwise(const vector_of<S, 4>& u, const vector_of<S, 4>& v) restrict(cpu, amp) {
  return vector_of<S, 4>(Op::of(u.x, v.x), Op::of(u.y, v.y), Op::of(u.z, v.z), Op::of(u.w, v.w));
}

template <class S>
constexpr bool all_equal(const components<S, 2>& u, const components<S, 2>& v) restrict(cpu, amp) {
  return u.x == v.x && u.y == v.y;
}

template <class S>
constexpr bool all_equal(const components<S, 3>& u, const components<S, 3>& v) restrict(cpu, amp) {
  return u.x == v.x && u.y == v.y && u.z == v.z;
}

template <class S>
constexpr bool all_equal(const components<S, 4>& u, const components<S, 4>& v) restrict(cpu, amp) {
  return u.x == v.x && u.y == v.y && u.z == v.z && u.w == v.w;
}

} // namespace reamp_detail
} // namespace Concurrency
