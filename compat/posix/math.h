// No guard: libstdc++ reaches glibc's file by way of its own.
#include_next <math.h>

#include <reamp_msvc/crt/floats.h>
