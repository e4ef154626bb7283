cmake_minimum_required(VERSION 3.25)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/cmake")
include(DefaultTools)

project(Reamp VERSION 0.1.0 LANGUAGES C CXX)

option(REAMP_BUILD_TESTS "Build the tests" OFF)

include(BuildSettings)

add_subdirectory(src/image)
add_subdirectory(src/compiler)
add_subdirectory(src/runtime)
add_subdirectory(tools)

include(AmpProgram)
add_subdirectory(examples)
add_subdirectory(bench)

if(REAMP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
