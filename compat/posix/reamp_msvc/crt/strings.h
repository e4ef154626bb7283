// Microsoft's additions to <string.h> and <wchar.h>. A function that ends in _s reports a buffer that is too
// small through its result and leaves it empty, where Visual C++ would end the program.
#pragma once

#include <reamp_msvc/crt/base.h>

#define __REAMP_STRING_FUNCTIONS(Char, str)                                                                  \
  __REAMP_C errno_t str##cpy_s(Char*, size_t, const Char*);                                                  \
  __REAMP_C errno_t str##cat_s(Char*, size_t, const Char*);                                                  \
  __REAMP_C errno_t str##ncpy_s(Char*, size_t, const Char*, size_t);                                         \
  __REAMP_C errno_t str##ncat_s(Char*, size_t, const Char*, size_t);                                         \
  __REAMP_C size_t str##nlen_s(const Char*, size_t);                                                         \
  __REAMP_C Char* _##str##lwr(Char*);                                                                        \
  __REAMP_C Char* _##str##upr(Char*);                                                                        \
  __REAMP_C Char* _##str##rev(Char*);                                                                        \
  __REAMP_C errno_t _##str##lwr_s(Char*, size_t);                                                            \
  __REAMP_C errno_t _##str##upr_s(Char*, size_t);                                                            \
  __REAMP_C Char* _##str##dup(const Char*) __asm__(#str "dup");                                              \
  __REAMP_C int _##str##icmp(const Char*, const Char*) __asm__(#str "casecmp");                              \
  __REAMP_C int str##icmp(const Char*, const Char*) __asm__(#str "casecmp");                                 \
  __REAMP_C int _##str##nicmp(const Char*, const Char*, size_t) __asm__(#str "ncasecmp");                    \
  __REAMP_C int str##nicmp(const Char*, const Char*, size_t) __asm__(#str "ncasecmp");                       \
  __REAMP_ARRAY_OVERLOAD(str##cpy_s)                                                                         \
  __REAMP_ARRAY_OVERLOAD(str##cat_s)                                                                         \
  __REAMP_ARRAY_OVERLOAD(str##ncpy_s)                                                                        \
  __REAMP_ARRAY_OVERLOAD(str##ncat_s)                                                                        \
  __REAMP_ARRAY_OVERLOAD(_##str##lwr_s)                                                                      \
  __REAMP_ARRAY_OVERLOAD(_##str##upr_s)

__REAMP_STRING_FUNCTIONS(char, str)
__REAMP_STRING_FUNCTIONS(wchar_t, wcs)

__REAMP_C char* strtok_s(char*, const char*, char**) __asm__("strtok_r");
__REAMP_C wchar_t* wcstok_s(wchar_t*, const wchar_t*, wchar_t**) __asm__("wcstok");
__REAMP_C int _strcmpi(const char*, const char*) __asm__("strcasecmp");
__REAMP_C int strcmpi(const char*, const char*) __asm__("strcasecmp");
__REAMP_ALIAS(strlwr, _strlwr, _strlwr);
__REAMP_ALIAS(strupr, _strupr, _strupr);
__REAMP_ALIAS(strrev, _strrev, _strrev);
__REAMP_C errno_t strerror_s(char*, size_t, int);
__REAMP_ARRAY_OVERLOAD(strerror_s)

__REAMP_C errno_t memcpy_s(void*, size_t, const void*, size_t);
__REAMP_ALIAS(memmove_s, memcpy_s, memcpy_s);
