// C++ AMP's math functions for kernels, and all that <amp.h> has.
#pragma once

#include <reamp/detail/begin_shield.h>

#include <amp.h>

#ifdef __REAMP__
#include <reamp/fast_math.h>
#include <reamp/precise_math.h>
#endif

#include <reamp/detail/end_shield.h>
