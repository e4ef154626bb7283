// Lets Clang's CUDA mode read the library's headers.
#pragma once

#define restrict(...) __attribute__((device))
#define DEVICE __attribute__((device))
#define EXPORT extern "C" DEVICE

#include <reamp/detail/intrinsics.h>
