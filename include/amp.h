// C++ AMP: containers, copies and launches, and all that <amprt.h> has.
#pragma once

#include <reamp/detail/begin_shield.h>

#include <amprt.h>

#ifdef __REAMP__
#include <reamp/array.h>
#include <reamp/array_view.h>
#include <reamp/atomics.h>
#include <reamp/copy.h>
#include <reamp/debug.h>
#include <reamp/direct3d_intrinsics.h>
#include <reamp/parallel_for_each.h>
#ifdef __MINGW32__
#include <reamp/direct3d_interop.h>
#endif
#endif

#include <reamp/detail/end_shield.h>
