// The C library as Visual C++'s <string> brings it along, with Microsoft's additions.
#pragma once

#include <cerrno>
#include <cfloat>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <exception>
#include <stdlib.h>

typedef int errno_t;

inline int _isnan(double value) {
  return __builtin_isnan(value) ? 1 : 0;
}

inline int _finite(double value) {
  return __builtin_isfinite(value) ? 1 : 0;
}

// After a failure the destination holds zeros.
inline errno_t memcpy_s(void* to, size_t room, const void* from, size_t count) {
  if (count == 0)
    return 0;
  if (to != nullptr && from != nullptr && count <= room) {
    memcpy(to, from, count);
    return 0;
  }
  if (to != nullptr)
    memset(to, 0, room);
  return errno = to != nullptr && from != nullptr ? ERANGE : EINVAL;
}

// On Windows a call does not use up a va_list. Programs rely on that to measure a text and then write it.
struct __reamp_va_copy {
  explicit __reamp_va_copy(va_list original) { va_copy(list, original); }
  __reamp_va_copy(const __reamp_va_copy&) = delete;
  ~__reamp_va_copy() { va_end(list); }

  va_list& get() { return list; }

  va_list list;
};

#define vsnprintf(text, size, format, arguments)                                                             \
  vsnprintf(text, size, format, ::__reamp_va_copy(arguments).get())
#define vswprintf(text, size, format, arguments)                                                             \
  vswprintf(text, size, format, ::__reamp_va_copy(arguments).get())
