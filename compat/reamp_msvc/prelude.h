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
