// What the headers of Microsoft's C library share. src/msvc has the functions' bodies.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef int errno_t;
typedef size_t rsize_t;
typedef __builtin_va_list __reamp_va_list;

#define _TRUNCATE ((size_t)-1)
#define STRUNCATE 80

#ifdef __cplusplus
#define __REAMP_C extern "C"
#else
#define __REAMP_C extern
#endif

// Declares another name for the function whose symbol is `symbol`.
#define __REAMP_ALIAS(name, function, symbol) __REAMP_C __typeof__(function) name __asm__(#symbol)

// In C++, a function that takes a buffer and its size also takes an array alone.
#if defined(__cplusplus) && defined(__REAMP_MSVC__)
#define __REAMP_ARRAY_OVERLOAD(name)                                                                         \
  extern "C++" template <class _Char, size_t _Size, class... _Rest>                                          \
  auto name(_Char(&__to)[_Size], _Rest... __rest)                                                            \
      -> decltype(::name(+__to, _Size, __reamp_vararg(__rest, 0)...)) {                                      \
    return ::name(+__to, _Size, __reamp_vararg(__rest, 0)...);                                               \
  }
#else
#define __REAMP_ARRAY_OVERLOAD(name)
#endif
