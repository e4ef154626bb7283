# The `bench` target builds the harness and Reamp's side. bench/run builds the peers, on the machine that
# runs them and with their own compilers.
add_executable(reamp-bench EXCLUDE_FROM_ALL harness/main.cpp harness/measure.cpp harness/plugins.cpp
                                            harness/workloads.cpp)
target_link_libraries(reamp-bench PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(reamp-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

reamp_add_program(bench_reamp OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/reamp.so"
  SOURCES reamp/peer.cpp reamp/algorithms.cpp reamp/filters.cpp reamp/matrices.cpp reamp/models.cpp
          reamp/reductions.cpp reamp/streams.cpp
  OPTIONS -O3 -std=c++17 -fPIC "-I${CMAKE_CURRENT_SOURCE_DIR}" "-I${PROJECT_SOURCE_DIR}/examples"
  LINK -shared)

set(options -O3 -std=c++17 -fPIC "-I${CMAKE_CURRENT_SOURCE_DIR}" "-I${CMAKE_CURRENT_BINARY_DIR}")
reamp_add_program(bench_cuda_source OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/cuda-source.so"
  SOURCES reamp/cuda_source.cpp peers/cuda/filters.cu peers/cuda/matrices.cu peers/cuda/models.cu
          peers/cuda/reductions.cu peers/cuda/streams.cu
  OPTIONS ${options} LINK -shared)

set(module "${CMAKE_CURRENT_BINARY_DIR}/opencl_module.h")
reamp_compile_module(peers/pocl/kernels.cl "${module}" --c-array opencl_module -cl-mad-enable "-I${CMAKE_CURRENT_SOURCE_DIR}")
add_custom_target(bench_opencl_module DEPENDS "${module}")
reamp_add_program(bench_opencl_source OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/opencl-source.so"
  SOURCES reamp/opencl_source.cpp OPTIONS ${options} LINK -shared)
add_dependencies(bench_opencl_source bench_opencl_module)

if(REAMP_BUILD_OTHER_HOSTS)
  reamp_add_program(bench_windows OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/windows.exe"
    SOURCES harness/main.cpp harness/measure.cpp harness/own_contender.cpp harness/workloads.cpp reamp/peer.cpp
            reamp/filters.cpp reamp/matrices.cpp reamp/models.cpp reamp/reductions.cpp reamp/streams.cpp
    OPTIONS --target=x86_64-w64-mingw32 --reamp-targets=dxbc,spirv -O3 -std=c++20 "-I${CMAKE_CURRENT_SOURCE_DIR}"
            "-I${PROJECT_SOURCE_DIR}/examples"
    LINK --target=x86_64-w64-mingw32
    DEPENDS runtime_x86_64-w64-mingw32 "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/x86_64-w64-mingw32/libreamp.a")
endif()

reamp_add_program(bench_memory OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/memory-use" SOURCES reamp/memory.cpp
                  OPTIONS -std=c++17)

reamp_add_program(bench_scale OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/scale" SOURCES scale.cpp OPTIONS -std=c++17)

add_custom_target(bench)
add_dependencies(bench reamp-bench bench_reamp bench_cuda_source bench_opencl_source bench_memory bench_scale)

# Never built: it puts these files into compile_commands.json, for clang-tidy.
file(GLOB peer_sources peers/*/*.cpp)
add_library(bench_peers_lint OBJECT EXCLUDE_FROM_ALL ${peer_sources})
target_include_directories(bench_peers_lint PRIVATE .)
target_compile_options(bench_peers_lint PRIVATE -fopenmp)
target_compile_definitions(bench_peers_lint PRIVATE ISPC_DESCRIPTION="" OPENMP_FLAGS="" POCL_SOURCES="")
