include(Stb)

# Unless they say otherwise, the examples are C++11, as Visual Studio 2013 had it.
function(reamp_add_example name source)
  reamp_add_program(example_${name} ALL OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${name}" SOURCES ${source}
                    OPTIONS -std=c++11 ${ARGN})
  add_dependencies(examples example_${name})
endfunction()

add_custom_target(examples)
foreach(name histogram mandelbrot matrix_product matrix_sum pipeline reduction rotate split_product)
  reamp_add_example(${name} ${name}.cpp)
endforeach()

add_library(example_picture STATIC blur/picture.cpp)
target_link_libraries(example_picture PRIVATE Reamp::stb)
set_target_properties(example_picture PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
reamp_add_example(blur blur/blur.cpp
                  LINK $<TARGET_FILE:example_picture> "${REAMP_STB_LIBRARY}" DEPENDS example_picture)
configure_file(blur/cat.png cat.png COPYONLY)

if(MPI_C_FOUND)
  reamp_add_example(heat_mpi heat_mpi.cpp -std=c++17 ${REAMP_MPI_OPTIONS}
                    LINK $<TARGET_FILE:example_picture> "${REAMP_STB_LIBRARY}" ${REAMP_MPI_LINK} DEPENDS example_picture)
endif()

reamp_add_example(doubling cuda/doubling.cu)
reamp_add_example(brighten cuda/brighten.cu
                  LINK $<TARGET_FILE:example_picture> "${REAMP_STB_LIBRARY}" DEPENDS example_picture)

set(module "${CMAKE_CURRENT_BINARY_DIR}/combine_module.h")
reamp_compile_module(shader/combine.hlsl "${module}" --c-array combine_module)
add_executable(example_combine shader/combine.c "${module}")
target_include_directories(example_combine PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(example_combine PRIVATE reamp)
# The linter runs before anything is built, and so could not find the module.
set_target_properties(example_combine PROPERTIES OUTPUT_NAME combine C_STANDARD 99 C_EXTENSIONS OFF
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" BUILD_RPATH_USE_ORIGIN ON EXPORT_COMPILE_COMMANDS OFF)
add_dependencies(examples example_combine)
