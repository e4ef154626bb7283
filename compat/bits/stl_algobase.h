// On Windows, size_t is unsigned int or unsigned long long, and LONG is long. So programs mix those in
// std::min and std::max.
#pragma once

#include_next <bits/stl_algobase.h>

#include <type_traits>

namespace std {

template <class _First, class _Second>
using __reamp_wider =
    typename enable_if<is_integral<_First>::value && is_integral<_Second>::value &&
                           !is_same<_First, _Second>::value &&
                           is_signed<_First>::value == is_signed<_Second>::value &&
                           (sizeof(_First) == sizeof(long) || sizeof(_Second) == sizeof(long)),
                       decltype(_First() + _Second())>::type;

// The first parameter keeps these out of a call that names a type.
template <int = 0, class _First, class _Second>
constexpr __reamp_wider<_First, _Second> min(_First __first, _Second __second) {
  return __second < __first ? __second : __first;
}

template <int = 0, class _First, class _Second>
constexpr __reamp_wider<_First, _Second> max(_First __first, _Second __second) {
  return __first < __second ? __second : __first;
}

} // namespace std
