// No guard: libstdc++ reaches glibc's file by way of its own.
#include <reamp_msvc/crt/redirect_stdlib.h>

#include_next <stdlib.h>

#include <limits.h>
#include <reamp_msvc/crt/utilities.h>

#undef RAND_MAX
#define RAND_MAX 0x7fff
