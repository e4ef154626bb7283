#pragma once

// On Windows it gives the milliseconds that have passed, not the time of all processors together.
#pragma redefine_extname clock __reamp_clock

#include_next <time.h>

#include <reamp_msvc/crt/calendar.h>

#undef CLOCKS_PER_SEC
#undef CLK_TCK
#define CLOCKS_PER_SEC ((clock_t)1000)
#define CLK_TCK CLOCKS_PER_SEC
