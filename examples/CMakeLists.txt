include(Stb)

# The examples are C++11, as Visual Studio 2013 had it.
function(reamp_add_example name source)
  reamp_add_program(example_${name} ALL OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${name}" SOURCES ${source}
                    OPTIONS -std=c++11 ${ARGN})
  add_dependencies(examples example_${name})
endfunction()

add_custom_target(examples)
foreach(name histogram mandelbrot matrix_product matrix_sum reduction rotate)
  reamp_add_example(${name} ${name}.cpp)
endforeach()

add_library(example_picture STATIC blur/picture.cpp)
target_link_libraries(example_picture PRIVATE Reamp::stb)
set_target_properties(example_picture PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
reamp_add_example(blur blur/blur.cpp
                  LINK $<TARGET_FILE:example_picture> "${REAMP_STB_LIBRARY}" DEPENDS example_picture)
configure_file(blur/cat.png cat.png COPYONLY)
