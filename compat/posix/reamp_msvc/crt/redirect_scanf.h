// Otherwise glibc gives the scanf family other symbols, which could not be redirected.
#pragma once

#include <features.h>

#undef __GLIBC_USE_DEPRECATED_SCANF
#define __GLIBC_USE_DEPRECATED_SCANF 1
