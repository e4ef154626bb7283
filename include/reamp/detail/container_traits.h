// What array, array_view and copy ask about the types that they are given.
#pragma once

#include <reamp/detail/config.h>

namespace Concurrency {

template <class T, int N = 1>
class array;
template <class T, int N = 1>
class array_view;

namespace reamp_detail {

template <class T>
struct is_amp_container : std::false_type {};
template <class T, int N>
struct is_amp_container<array<T, N>> : std::true_type {};
template <class T, int N>
struct is_amp_container<array_view<T, N>> : std::true_type {};

template <class T, class... Others>
struct is_one_of : std::false_type {};
template <class T, class First, class... Others>
struct is_one_of<T, First, Others...>
    : std::integral_constant<bool, std::is_same<T, First>::value || is_one_of<T, Others...>::value> {};

// reamp++ itself checks the elements, for which their type must be complete.
template <class T, int N>
struct check_container : std::integral_constant<bool, sizeof(T) != 0> {
  static_assert(N >= 1 && N <= 128, "the rank of an array or array_view must be from 1 to 128 [C2338]");
};

template <class T, class = void>
struct is_iterator : std::false_type {};
template <class T>
struct is_iterator<T, decltype(void(*std::declval<T&>()), void(++std::declval<T&>()))> : std::true_type {};

// Whether Container has size(), and data() that points at T, give or take an added const.
template <class Container, class T, class = void>
struct is_container_of : std::false_type {};
template <class Container, class T>
struct is_container_of<
    Container, T, decltype(void(std::declval<Container&>().size()), void(std::declval<Container&>().data()))>
    : is_one_of<typename std::decay<decltype(std::declval<Container&>().data())>::type, T*,
                typename std::remove_const<T>::type*> {};

} // namespace reamp_detail
} // namespace Concurrency
