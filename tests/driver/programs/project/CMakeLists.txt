# A user's project, which knows nothing of Reamp.
cmake_minimum_required(VERSION 3.16)
project(Kernels CXX)

add_library(kernels SHARED first.cpp second.cpp)
target_precompile_headers(kernels PRIVATE kernels.h)

add_executable(program main.cpp)
target_link_libraries(program PRIVATE kernels)
