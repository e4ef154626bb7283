#pragma once

#include <reamp_msvc/crt/redirect_scanf.h>

// glibc lets a stream have either narrow or wide text. These write and read UTF-8 as narrow text.
#pragma redefine_extname wprintf __reamp_wprintf
#pragma redefine_extname fwprintf __reamp_fwprintf
#pragma redefine_extname swprintf __reamp_swprintf
#pragma redefine_extname vwprintf __reamp_vwprintf
#pragma redefine_extname vfwprintf __reamp_vfwprintf
#pragma redefine_extname vswprintf __reamp_vswprintf
#pragma redefine_extname wscanf __reamp_wscanf
#pragma redefine_extname fwscanf __reamp_fwscanf
#pragma redefine_extname swscanf __reamp_swscanf
#pragma redefine_extname fputwc __reamp_fputwc
#pragma redefine_extname putwc __reamp_fputwc
#pragma redefine_extname putwchar __reamp_putwchar
#pragma redefine_extname fputws __reamp_fputws
#pragma redefine_extname fgetwc __reamp_fgetwc
#pragma redefine_extname getwc __reamp_fgetwc
#pragma redefine_extname getwchar __reamp_getwchar
#pragma redefine_extname ungetwc __reamp_ungetwc
#pragma redefine_extname fgetws __reamp_fgetws

#include_next <wchar.h>

#include <reamp_msvc/crt/printing.h>
#include <reamp_msvc/crt/scanning.h>
#include <reamp_msvc/crt/strings.h>

#ifdef __cplusplus
// The forms from before the standard.
extern "C++" {
template <class... _Rest>
int swprintf(wchar_t* __to, const wchar_t* __format, _Rest... __rest) {
  return _swprintf(__to, __format, __reamp_vararg(__rest, 0)...);
}

inline wchar_t* wcstok(wchar_t* __text, const wchar_t* __separators) {
  static __thread wchar_t* __rest;
  return wcstok(__text, __separators, &__rest);
}
}
#endif
