reamp_add_amp_test(library_core OPTIONS -std=c++17
  SOURCES accelerator_test.cpp coherence_test.cpp containers_test.cpp copy_test.cpp direct3d_test.cpp
          failures_test.cpp queues_test.cpp shapes_test.cpp)

# MPFR is linked statically, so that the packed tests run on a machine without it.
find_library(REAMP_MPFR libmpfr.a REQUIRED)
find_library(REAMP_GMP libgmp.a REQUIRED)
reamp_add_amp_test(library_math OPTIONS -std=c++20 LINK "${REAMP_MPFR}" "${REAMP_GMP}" TIMEOUT 1200
  SOURCES math/accuracy_test.cpp math/kernels.cpp math/measure.cpp math/reference.cpp math/samples.cpp)

set(strict -fsyntax-only ${REAMP_WARNINGS} -pedantic -I "${PROJECT_SOURCE_DIR}/include" --no-system-header-prefix=amp
           --no-system-header-prefix=reamp/)
foreach(standard c++11 c++14 c++17 c++20 c++23)
  foreach(header amprt.h amp.h)
    add_test(NAME library.${header}.${standard}
             COMMAND reamp++ -std=${standard} ${strict} "${CMAKE_CURRENT_BINARY_DIR}/only_${header}.cpp")
    file(CONFIGURE OUTPUT only_${header}.cpp CONTENT "#include <${header}>\n")
  endforeach()
  add_test(NAME library.amp_math.h.${standard}
           COMMAND reamp++ -std=${standard} ${strict} "${CMAKE_CURRENT_SOURCE_DIR}/portable.cpp")
endforeach()

add_test(NAME library.other_compiler
         COMMAND "${CMAKE_CXX_COMPILER}" -fsyntax-only -I "${PROJECT_SOURCE_DIR}/include"
                 "${CMAKE_CURRENT_BINARY_DIR}/only_amp.h.cpp")
set_tests_properties(library.other_compiler PROPERTIES PASS_REGULAR_EXPRESSION "build this file with reamp\\+\\+"
                                                       FAIL_REGULAR_EXPRESSION "restrict")

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME library.refusals
         COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/check_refusals.py" $<TARGET_FILE:reamp++>
                 "${CMAKE_CURRENT_SOURCE_DIR}/refused.cpp")
