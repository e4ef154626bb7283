/* MinGW's own file and Clang's <cpuid.h> each define __cpuidex, and the first includes a header that warns.
 */
#pragma once

#pragma push_macro("_CLANG_DISABLE_CRT_DEPRECATION_WARNINGS")
#undef _CLANG_DISABLE_CRT_DEPRECATION_WARNINGS
#define _CLANG_DISABLE_CRT_DEPRECATION_WARNINGS
#define __cpuidex __reamp_clang_cpuidex
#include <cpuid.h>
#undef __cpuidex
#undef __cpuid

#include_next <intrin.h>
#pragma pop_macro("_CLANG_DISABLE_CRT_DEPRECATION_WARNINGS")
