#include_next <float.h>

#include <reamp_msvc/crt/floats.h>
