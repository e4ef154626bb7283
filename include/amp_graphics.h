// C++ AMP's textures, their views, samplers and copies, and all that <amp_short_vectors.h> has.
#pragma once

#include <reamp/detail/begin_shield.h>

#include <amp_short_vectors.h>

#ifdef __REAMP__
#include <reamp/graphics/texture.h>
#include <reamp/graphics/texture_copy.h>
#include <reamp/graphics/texture_views.h>
#ifdef __MINGW32__
#include <reamp/graphics/direct3d_interop.h>
#endif
#endif

#include <reamp/detail/end_shield.h>
