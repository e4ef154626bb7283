// C++ AMP's norm, unorm and short vectors, and all that <amp.h> has.
#pragma once

#include <reamp/detail/begin_shield.h>

#include <amp.h>

#ifdef __REAMP__
#include <reamp/graphics/direct3d_vectors.h>
#include <reamp/graphics/short_vector.h>
#include <reamp/graphics/vector_operators.h>
#endif

#include <reamp/detail/end_shield.h>
