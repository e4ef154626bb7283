#pragma once

#include_next <sys/timeb.h>

#include <time.h>
