reamp_add_amp_test(library_core OPTIONS -std=c++17
  SOURCES accelerator_test.cpp coherence_test.cpp containers_test.cpp copy_test.cpp failures_test.cpp shapes_test.cpp)
# lavapipe takes minutes to compile the functions of doubles, in which every fma is emulated.
reamp_add_amp_test(library_math OPTIONS -std=c++17 SOURCES fast_math_test.cpp precise_math_test.cpp TIMEOUT 1200)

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
