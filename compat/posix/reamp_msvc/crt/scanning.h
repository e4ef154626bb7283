// Microsoft's additions to the scanf family.
#pragma once

#include <bits/types/FILE.h>
#include <reamp_msvc/crt/base.h>

// %ld may be given a long, which has 64 bits here, or a LONG. So C++ also passes the size of each target.
#if defined(__cplusplus) && defined(__REAMP_MSVC__)
extern "C++" {
template <class _Target>
struct __reamp_target_size {
  static const unsigned char value = 0;
};
template <>
struct __reamp_target_size<int*> {
  static const unsigned char value = sizeof(int);
};
template <>
struct __reamp_target_size<unsigned*> : __reamp_target_size<int*> {};

template <class... _Targets>
const unsigned char* __reamp_target_sizes() {
  static const unsigned char __sizes[] = {__reamp_target_size<_Targets>::value..., 0};
  return __sizes;
}
}

#define __REAMP_SIZED_SCAN(name, Char, isSecure, scan, source, ...)                                          \
  extern "C++" template <class _First, class... _Rest>                                                       \
  int name(__VA_ARGS__ const Char* __format, _First __first, _Rest... __rest) {                              \
    return scan(source, __format, isSecure, __reamp_target_sizes<_First, _Rest...>(), 1 + sizeof...(_Rest),  \
                __first, __rest...);                                                                         \
  }
#else
#define __REAMP_SIZED_SCAN(...)
#endif

// A null file is the standard input.
#define __REAMP_SCANNING_FUNCTIONS(Char, w)                                                                  \
  __REAMP_C int __reamp_sized_f##w##scanf(FILE*, const Char*, int, const unsigned char*, size_t, ...);       \
  __REAMP_C int __reamp_sized_s##w##scanf(const Char*, const Char*, int, const unsigned char*, size_t, ...); \
  __REAMP_C int w##scanf_s(const Char*, ...);                                                                \
  __REAMP_C int f##w##scanf_s(FILE*, const Char*, ...);                                                      \
  __REAMP_C int s##w##scanf_s(const Char*, const Char*, ...);                                                \
  __REAMP_SIZED_SCANS(Char, w, scanf, 0)                                                                     \
  __REAMP_SIZED_SCANS(Char, w, scanf_s, 1)

#define __REAMP_SIZED_SCANS(Char, w, scanf_, isSecure)                                                       \
  __REAMP_SIZED_SCAN(w##scanf_, Char, isSecure, __reamp_sized_f##w##scanf, nullptr, )                        \
  __REAMP_SIZED_SCAN(f##w##scanf_, Char, isSecure, __reamp_sized_f##w##scanf, __from, FILE* __from, )        \
  __REAMP_SIZED_SCAN(s##w##scanf_, Char, isSecure, __reamp_sized_s##w##scanf, __from, const Char* __from, )

__REAMP_SCANNING_FUNCTIONS(char, )
__REAMP_SCANNING_FUNCTIONS(wchar_t, w)
