// In a format, one l means 32 bits, as on Windows.
#pragma once

#include_next <inttypes.h>

#undef __PRI64_PREFIX
#undef __PRIPTR_PREFIX
#define __PRI64_PREFIX "ll"
#define __PRIPTR_PREFIX "ll"
