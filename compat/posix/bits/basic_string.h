// libstdc++'s to_wstring means 64 bits by %ld, so it keeps glibc's function.
#pragma once

#include <ext/string_conversions.h>

namespace std {
extern "C" int __reamp_glibc_vswprintf(wchar_t*, size_t, const wchar_t*,
                                       __builtin_va_list) __asm__("vswprintf");
}

#define vswprintf __reamp_glibc_vswprintf
#include_next <bits/basic_string.h>
#undef vswprintf
