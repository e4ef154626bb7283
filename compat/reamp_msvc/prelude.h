// Under --reamp-msvc, each C or C++ file begins with this.
#pragma once
#pragma clang system_header

// System headers do not see those that would have them take this for Windows.
#ifndef _MSC_VER
#define _MSC_VER 1900
#define _MSC_FULL_VER 190024210
#endif
#define _MSC_EXTENSIONS 1
#ifdef __MINGW32__
#define __USE_MINGW_ANSI_STDIO 0
#define _CRT_SECURE_CPP_OVERLOAD_SECURE_NAMES 1
#endif
#ifdef __x86_64__
#define _M_X64 100
#define _M_AMD64 100
#else
#define _M_ARM64 1
#endif
#define _INTEGRAL_MAX_BITS 64
#define _MT 1
#define _NATIVE_WCHAR_T_DEFINED 1
#ifdef __cpp_exceptions
#define _CPPUNWIND 1
#endif
#ifdef __cpp_rtti
#define _CPPRTTI 1
#endif
#define __REAMP_MSVC__ 1

// With these, glibc would go past the functions that <stdio.h> redirects.
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS

#include <sal.h>

#ifdef __cplusplus

typedef decltype(nullptr) nullptr_t;

template <class _Object, bool = __is_class(_Object) || __is_union(_Object)>
struct __reamp_bound {
  typedef _Object&& type;
};
template <class _Object>
struct __reamp_bound<_Object, true> {
  typedef _Object& type;
};

// reamp++ puts this around a temporary that is bound to a reference that is not const.
template <class _Object>
__attribute__((host, device)) typename __reamp_bound<_Object>::type __reamp_lvalue(_Object&& __object) {
  return static_cast<typename __reamp_bound<_Object>::type>(__object);
}

// And this around an object that is passed through `...`, which Clang allows only for plain data. As on
// 64-bit Windows, a small object gives its bytes and a large one its address. A string gives its characters.
template <class _Object>
auto __reamp_vararg(const _Object& __text, int) -> decltype(__text.c_str()) {
  return __text.c_str();
}

template <class _Object, bool = __is_trivially_copyable(_Object)>
struct __reamp_passed {
  static const _Object& of(const _Object& __object) { return __object; }
};
template <class _Object>
struct __reamp_passed<_Object, false> {
  static const void* of(const _Object& __object) {
    const void* __word = __builtin_addressof(__object);
    if (sizeof __object <= sizeof __word)
      __builtin_memmove(&__word, __word, sizeof __object <= sizeof __word ? sizeof __object : 0);
    return __word;
  }
};

template <class _Object>
auto __reamp_vararg(const _Object& __object, long) -> decltype(__reamp_passed<_Object>::of(__object)) {
  return __reamp_passed<_Object>::of(__object);
}

// And this around std::begin and std::end of a range that only they can walk.
template <class _Iterator>
struct __reamp_range {
  _Iterator begin() const { return __first; }
  _Iterator end() const { return __last; }

  _Iterator __first, __last;
};

template <class _Iterator>
__reamp_range<_Iterator> __reamp_make_range(_Iterator __first, _Iterator __last) {
  return {__first, __last};
}

// reamp++ adds one of these after a DllMain.
template <class _Main, _Main* __main>
struct __reamp_attachment {
  __reamp_attachment() { __main(nullptr, 1, nullptr); }
  ~__reamp_attachment() { __main(nullptr, 0, nullptr); }
};

extern "C" wchar_t** __reamp_widen_words(char** __words, int* __count);

struct __reamp_words {
  operator wchar_t**() const { return __words; }
  operator const wchar_t**() const { return const_cast<const wchar_t**>(__words); }

  wchar_t** __words;
};

template <class _Result>
_Result __reamp_pass_words(_Result (*__wmain)(), int, __reamp_words, __reamp_words) {
  return __wmain();
}
template <class _Result, class _Words>
_Result __reamp_pass_words(_Result (*__wmain)(int, _Words), int __count, __reamp_words __words,
                           __reamp_words) {
  return __wmain(__count, __words);
}
template <class _Result, class _Words, class _Variables>
_Result __reamp_pass_words(_Result (*__wmain)(int, _Words, _Variables), int __count, __reamp_words __words,
                           __reamp_words __variables) {
  return __wmain(__count, __words, __variables);
}

// Its comma takes the result of a wmain, if that has one.
struct __reamp_status {
  friend __reamp_status operator,(int __given, __reamp_status) { return {__given}; }

  int __value;
};

// reamp++ adds a main that calls this.
template <class _Main>
int __reamp_call_wmain(_Main* __wmain, char** __words, char** __variables) {
  int __count = 0;
  const __reamp_words __wide_variables = {__reamp_widen_words(__variables, &__count)};
#ifdef __MINGW32__
  __words = nullptr; // Windows has the wide ones.
#endif
  const __reamp_words __wide_words = {__reamp_widen_words(__words, &__count)};
  return (__reamp_pass_words(__wmain, __count, __wide_words, __wide_variables), __reamp_status()).__value;
}

#endif
