// One domain on several machines, with a device for each rank. docs/mpi.md has the rules. All of it is in
// these headers, so the runtime needs no MPI.
#pragma once

#if __cplusplus < 201703L
#error "<reamp/mpi.h> needs -std=c++17 or later"
#endif

#if !__has_include(<mpi.h>)
#error                                                                                                       \
    "<reamp/mpi.h> needs MPI: install libopenmpi-dev, and add the flags of 'pkg-config --cflags --libs mpi-c'"
#endif

#include <reamp/detail/begin_shield.h>

#include <reamp/mpi/collectives.h>
#include <reamp/mpi/halo_exchange.h>

#include <reamp/detail/end_shield.h>
