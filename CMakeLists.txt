cmake_minimum_required(VERSION 3.25)

if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(cmake/Subproject.cmake)
  return()
endif()

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/cmake")
include(DefaultTools)

project(Reamp VERSION 0.1.0 DESCRIPTION "A compiler and runtime for C++ AMP" LANGUAGES C CXX)

option(REAMP_BUILD_TESTS "Build the tests" OFF)
option(REAMP_BUILD_OTHER_HOSTS "Build the runtime for the hosts in cmake/OtherHosts.cmake too" OFF)

set(REAMP_SANITIZE "" CACHE STRING "Build just the runtime and its own tests, with -fsanitize= and this list")

include(BuildSettings)
include(Tbb)

add_subdirectory(src/os)
add_subdirectory(src/cache)
add_subdirectory(src/image)
add_subdirectory(src/runtime)
add_subdirectory(src/msvc)
add_subdirectory(tools/reamp)

# A build for another host ends here, since the native compiler serves it.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

if(REAMP_SANITIZE)
  find_package(GTest REQUIRED)
  add_subdirectory(tests/runtime)
  return()
endif()

include(OtherHosts)
add_subdirectory(src/text)
add_subdirectory(src/compiler)
add_subdirectory(src/project)
add_subdirectory(tools/reamp-build)
add_subdirectory(tools/reamp-profile)
add_subdirectory(tools/reamp++)
include(Install)

include(AmpProgram)
include(Mpi)
add_subdirectory(examples)
add_subdirectory(bench)

if(REAMP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
