# Inside another project, Reamp is a build of its own, so that neither one's compiler or flags reach the other.
include(ExternalProject)

set(REAMP_BUILD_TYPE Release CACHE STRING "The kind of build for Reamp's compiler and runtime")
find_program(REAMP_OWN_CC NAMES clang-22 clang REQUIRED)
find_program(REAMP_OWN_CXX NAMES clang++-22 clang++ REQUIRED)
find_program(REAMP_NINJA ninja REQUIRED)

set(Reamp_PREFIX "${CMAKE_CURRENT_BINARY_DIR}/reamp")
ExternalProject_Add(reamp_itself
  SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}"
  BINARY_DIR "${Reamp_PREFIX}"
  CMAKE_GENERATOR Ninja
  CMAKE_ARGS "-DCMAKE_MAKE_PROGRAM=${REAMP_NINJA}" "-DCMAKE_BUILD_TYPE=${REAMP_BUILD_TYPE}"
             "-DCMAKE_C_COMPILER=${REAMP_OWN_CC}" "-DCMAKE_CXX_COMPILER=${REAMP_OWN_CXX}"
             -DCMAKE_C_FLAGS= -DCMAKE_CXX_FLAGS= -DCMAKE_EXE_LINKER_FLAGS= -DCMAKE_SHARED_LINKER_FLAGS=
             --log-level=WARNING
  BUILD_COMMAND "${REAMP_NINJA}" product
  BUILD_BYPRODUCTS "${Reamp_PREFIX}/lib/libreamp.so"
  USES_TERMINAL_BUILD ON
  INSTALL_COMMAND "")

# An imported target's folder of headers must exist before the build.
file(MAKE_DIRECTORY "${Reamp_PREFIX}")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/include" "${Reamp_PREFIX}/include" SYMBOLIC)
include("${CMAKE_CURRENT_LIST_DIR}/package/ReampTargets.cmake")
foreach(part compiler runtime tool)
  add_dependencies(Reamp::${part} reamp_itself)
endforeach()
