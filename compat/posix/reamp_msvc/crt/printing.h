// Microsoft's additions to the printf family.
#pragma once

#include <bits/types/FILE.h>
#include <reamp_msvc/crt/base.h>

// `w` is empty for the narrow functions.
#define __REAMP_PRINTING_FUNCTIONS(Char, w)                                                                  \
  __REAMP_C int w##printf_s(const Char*, ...) __asm__("__reamp_" #w "printf");                               \
  __REAMP_C int _c##w##printf(const Char*, ...) __asm__("__reamp_" #w "printf");                             \
  __REAMP_C int f##w##printf_s(FILE*, const Char*, ...) __asm__("__reamp_f" #w "printf");                    \
  __REAMP_C int v##w##printf_s(const Char*, __reamp_va_list) __asm__("__reamp_v" #w "printf");               \
  __REAMP_C int vf##w##printf_s(FILE*, const Char*, __reamp_va_list) __asm__("__reamp_vf" #w "printf");      \
  __REAMP_C int s##w##printf_s(Char*, size_t, const Char*, ...);                                             \
  __REAMP_C int vs##w##printf_s(Char*, size_t, const Char*, __reamp_va_list);                                \
  __REAMP_C int _s##w##printf(Char*, const Char*, ...);                                                      \
  __REAMP_C int _vs##w##printf(Char*, const Char*, __reamp_va_list);                                         \
  __REAMP_C int _sn##w##printf(Char*, size_t, const Char*, ...);                                             \
  __REAMP_C int _vsn##w##printf(Char*, size_t, const Char*, __reamp_va_list);                                \
  __REAMP_C int _sn##w##printf_s(Char*, size_t, size_t, const Char*, ...);                                   \
  __REAMP_C int _vsn##w##printf_s(Char*, size_t, size_t, const Char*, __reamp_va_list);                      \
  __REAMP_C int _sc##w##printf(const Char*, ...);                                                            \
  __REAMP_C int _vsc##w##printf(const Char*, __reamp_va_list);                                               \
  __REAMP_ARRAY_OVERLOAD(s##w##printf_s)                                                                     \
  __REAMP_ARRAY_OVERLOAD(vs##w##printf_s)                                                                    \
  __REAMP_ARRAY_OVERLOAD(_sn##w##printf_s)                                                                   \
  __REAMP_ARRAY_OVERLOAD(_vsn##w##printf_s)

__REAMP_PRINTING_FUNCTIONS(char, )
__REAMP_PRINTING_FUNCTIONS(wchar_t, w)

__REAMP_C int vsnprintf_s(char*, size_t, size_t, const char*, __reamp_va_list) __asm__("_vsnprintf_s");
__REAMP_ARRAY_OVERLOAD(vsnprintf_s)
