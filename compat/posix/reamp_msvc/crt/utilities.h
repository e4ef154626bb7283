// Microsoft's additions to <stdlib.h> and <malloc.h>.
#pragma once

#include <reamp_msvc/crt/base.h>

#define _MAX_PATH 260
#define _MAX_DRIVE 3
#define _MAX_DIR 256
#define _MAX_FNAME 256
#define _MAX_EXT 256
#define __min(a, b) (((a) < (b)) ? (a) : (b))
#define __max(a, b) (((a) > (b)) ? (a) : (b))
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define _alloca __builtin_alloca
#define _malloca malloc
#define _freea free
#define _abs64 __builtin_llabs
#define _byteswap_ushort __builtin_bswap16
#define _byteswap_ulong __builtin_bswap32
#define _byteswap_uint64 __builtin_bswap64

#if defined(__cplusplus) && defined(__REAMP_MSVC__)
#define __REAMP_DIGITS_OVERLOAD(name)                                                                        \
  extern "C++" template <class _Number, class _Char, size_t _Size>                                           \
  errno_t name(_Number __number, _Char(&__to)[_Size], int __radix) {                                         \
    return name(__number, +__to, _Size, __radix);                                                            \
  }
#else
#define __REAMP_DIGITS_OVERLOAD(name)
#endif

#define __REAMP_DIGITS(name, Number, Char)                                                                   \
  __REAMP_C Char* name(Number, Char*, int);                                                                  \
  __REAMP_C errno_t name##_s(Number, Char*, size_t, int);                                                    \
  __REAMP_DIGITS_OVERLOAD(name##_s)

// Each row is given to ROW as the function's name, the number's type on Windows, and the character's.
#define __REAMP_DIGIT_FUNCTIONS(ROW, a, Char)                                                                \
  ROW(_ito##a, int, Char)                                                                                    \
  ROW(_lto##a, int, Char)                                                                                    \
  ROW(_ulto##a, unsigned, Char)                                                                              \
  ROW(_i64to##a, long long, Char)                                                                            \
  ROW(_ui64to##a, unsigned long long, Char)

__REAMP_DIGIT_FUNCTIONS(__REAMP_DIGITS, a, char)
__REAMP_DIGIT_FUNCTIONS(__REAMP_DIGITS, w, wchar_t)
__REAMP_ALIAS(itoa, _itoa, _itoa);
__REAMP_ALIAS(ltoa, _ltoa, _ltoa);

__REAMP_C int _wtoi(const wchar_t*);
__REAMP_C long long _wtoi64(const wchar_t*);
__REAMP_C long _wtol(const wchar_t*) __asm__("_wtoi64");
__REAMP_C double _wtof(const wchar_t*);
__REAMP_C long long _atoi64(const char*) __asm__("atoll");
__REAMP_C long long _strtoi64(const char*, char**, int) __asm__("strtoll");
__REAMP_C unsigned long long _strtoui64(const char*, char**, int) __asm__("strtoull");

__REAMP_C errno_t mbstowcs_s(size_t*, wchar_t*, size_t, const char*, size_t);
__REAMP_C errno_t wcstombs_s(size_t*, char*, size_t, const wchar_t*, size_t);
#if defined(__cplusplus) && defined(__REAMP_MSVC__)
extern "C++" {
template <size_t _Size>
errno_t mbstowcs_s(size_t* __written, wchar_t (&__to)[_Size], const char* __from, size_t __count) {
  return mbstowcs_s(__written, +__to, _Size, __from, __count);
}
template <size_t _Size>
errno_t wcstombs_s(size_t* __written, char (&__to)[_Size], const wchar_t* __from, size_t __count) {
  return wcstombs_s(__written, +__to, _Size, __from, __count);
}
}
#endif

__REAMP_C errno_t rand_s(unsigned*);
__REAMP_C void _sleep(unsigned) __asm__("Sleep");
__REAMP_C int _wsystem(const wchar_t*);

__REAMP_C errno_t getenv_s(size_t*, char*, size_t, const char*);
__REAMP_C errno_t _dupenv_s(char**, size_t*, const char*);
__REAMP_C errno_t _wdupenv_s(wchar_t**, size_t*, const wchar_t*);
__REAMP_C wchar_t* _wgetenv(const wchar_t*);
__REAMP_C int _putenv(const char*);
__REAMP_C errno_t _putenv_s(const char*, const char*);

__REAMP_C void _splitpath(const char*, char*, char*, char*, char*);
__REAMP_C char* _fullpath(char*, const char*, size_t);

__REAMP_C void* _aligned_malloc(size_t, size_t);
__REAMP_C void* _aligned_realloc(void*, size_t, size_t);
__REAMP_C void _aligned_free(void*) __asm__("free");
__REAMP_C size_t _msize(void*) __asm__("malloc_usable_size");
