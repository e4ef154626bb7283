// The standard library's function objects are restrict(cpu). These stand in for them in kernels.
#pragma once

#include <reamp/algorithms/chunks.h>

namespace reamp::detail {

template <class Function>
struct in_kernels {
  static const Function& of(const Function& function) { return function; }
};

template <class Function>
auto for_kernels(const Function& function) {
  return in_kernels<Function>::of(function);
}

// Whether the operands may change places. A program's own operator need not allow that.
template <class Function, class T>
constexpr bool commutes = false;

// Operand is void where the standard's object takes any types.
#define REAMP_DETAIL_OPERATOR(name, sign, is_commutative)                                                    \
  template <class Operand>                                                                                   \
  struct name {                                                                                              \
    template <class A, class B>                                                                              \
    auto operator()(const A& a, const B& b) const restrict(amp) {                                            \
      if constexpr (std::is_void_v<Operand>)                                                                 \
        return a sign b;                                                                                     \
      else                                                                                                   \
        return Operand(a) sign Operand(b);                                                                   \
    }                                                                                                        \
  };                                                                                                         \
  template <class Operand>                                                                                   \
  struct in_kernels<std::name<Operand>> {                                                                    \
    static name<Operand> of(std::name<Operand>) { return {}; }                                               \
  };                                                                                                         \
  template <class Operand, class T>                                                                          \
  constexpr bool commutes<name<Operand>, T> = (is_commutative) && std::is_arithmetic_v<T>;

REAMP_DETAIL_OPERATOR(plus, +, true)
REAMP_DETAIL_OPERATOR(multiplies, *, true)
REAMP_DETAIL_OPERATOR(bit_and, &, true)
REAMP_DETAIL_OPERATOR(bit_or, |, true)
REAMP_DETAIL_OPERATOR(bit_xor, ^, true)
REAMP_DETAIL_OPERATOR(logical_and, &&, true)
REAMP_DETAIL_OPERATOR(logical_or, ||, true)
REAMP_DETAIL_OPERATOR(minus, -, false)
REAMP_DETAIL_OPERATOR(divides, /, false)
REAMP_DETAIL_OPERATOR(modulus, %, false)
REAMP_DETAIL_OPERATOR(equal_to, ==, false)
REAMP_DETAIL_OPERATOR(not_equal_to, !=, false)
REAMP_DETAIL_OPERATOR(less, <, false)
REAMP_DETAIL_OPERATOR(greater, >, false)
REAMP_DETAIL_OPERATOR(less_equal, <=, false)
REAMP_DETAIL_OPERATOR(greater_equal, >=, false)
#undef REAMP_DETAIL_OPERATOR

struct identity {
  template <class T>
  const T& operator()(const T& value) const restrict(amp) {
    return value;
  }
};

// A source gives the value at each place. This one converts a line's elements.
template <class T, class Element = T>
struct elements {
  T operator()(unsigned at) const restrict(amp) { return static_cast<T>(line[static_cast<int>(at)]); }

  array_view<const Element> line;
};

} // namespace reamp::detail
