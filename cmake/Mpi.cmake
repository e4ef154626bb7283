# MPI is optional, and only programs that include <reamp/mpi.h> need it. Where it is found, REAMP_MPI_OPTIONS
# and REAMP_MPI_LINK are for reamp_add_program.
find_package(MPI QUIET COMPONENTS C)
list(TRANSFORM MPI_C_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE REAMP_MPI_OPTIONS)
set(REAMP_MPI_LINK ${MPI_C_LIBRARIES})
