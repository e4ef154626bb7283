// Under --reamp-msvc, each C++ file begins with this.
#pragma once
#pragma clang system_header

// System headers do not see the first three.
#ifndef _MSC_VER
#define _MSC_VER 1900
#define _MSC_FULL_VER 190024210
#endif
#define _MSC_EXTENSIONS 1

#define _MT 1
#define _NATIVE_WCHAR_T_DEFINED 1
#ifdef __cpp_exceptions
#define _CPPUNWIND 1
#endif
#ifdef __cpp_rtti
#define _CPPRTTI 1
#endif
#define __REAMP_MSVC__ 1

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
