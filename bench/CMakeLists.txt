# The `bench` target builds the harness and Reamp's side. bench/run builds the peers, on the machine that
# runs them and with their own compilers.
add_executable(reamp-bench EXCLUDE_FROM_ALL harness/main.cpp harness/measure.cpp harness/plugins.cpp
                                            harness/workloads.cpp)
target_link_libraries(reamp-bench PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(reamp-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

reamp_add_program(bench_reamp OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/reamp.so"
  SOURCES reamp/peer.cpp reamp/blur.cpp reamp/mandelbrot.cpp reamp/matrix_product.cpp reamp/triad.cpp
  OPTIONS -O3 -std=c++17 -fPIC "-I${CMAKE_CURRENT_SOURCE_DIR}" "-I${PROJECT_SOURCE_DIR}/examples"
  LINK -shared)

add_custom_target(bench)
add_dependencies(bench reamp-bench bench_reamp)

# Never built: it puts these files into compile_commands.json, for clang-tidy.
file(GLOB openmp_sources peers/openmp/*.cpp)
add_library(bench_openmp_lint OBJECT EXCLUDE_FROM_ALL ${openmp_sources})
target_include_directories(bench_openmp_lint PRIVATE .)
target_compile_options(bench_openmp_lint PRIVATE -fopenmp)
