// What the concurrent containers begin with.
#pragma once

#ifdef __MINGW32__
#error                                                                                                       \
    "The concurrent containers are oneTBB's, which MinGW lacks; guard a standard container with a critical_section"
#endif

#include <concrt.h>
