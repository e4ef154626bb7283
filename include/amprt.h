// C++ AMP's devices, queues, futures and exceptions.
#pragma once

#include <reamp/detail/begin_shield.h>

#ifndef __REAMP__
#error "C++ AMP needs its own compiler: build this file with reamp++ (with CMake or Make, set CXX=reamp++)"
#else
#include <reamp/accelerator.h>
#include <reamp/accelerator_view.h>
#include <reamp/completion_future.h>
#include <reamp/direct3d_views.h>
#include <reamp/exceptions.h>

static_assert(
    alignof(Concurrency::accelerator) >= alignof(void*),
    "-fpack-struct changes the layout of the C++ library; put #pragma pack around your own structs");
#endif

#include <reamp/detail/end_shield.h>
