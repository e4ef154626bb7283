reamp_add_amp_test(library_core OPTIONS -std=c++17
  SOURCES accelerator_test.cpp coherence_test.cpp containers_test.cpp copy_test.cpp direct3d_test.cpp
          failures_test.cpp queues_test.cpp shapes_test.cpp)

# MPFR is linked statically, so that the packed tests run on a machine without it.
find_library(REAMP_MPFR libmpfr.a REQUIRED)
find_library(REAMP_GMP libgmp.a REQUIRED)
reamp_add_amp_test(library_math OPTIONS -std=c++20 LINK "${REAMP_MPFR}" "${REAMP_GMP}" TIMEOUT 1200
  SOURCES math/accuracy_test.cpp math/kernels.cpp math/measure.cpp math/reference.cpp math/samples.cpp)

# math/protocol.h explains these.
set(objects accuracy_test measure reference samples)
list(TRANSFORM objects REPLACE ".+" "${CMAKE_CURRENT_BINARY_DIR}/library_math.objects/\\0.o")
foreach(host IN LISTS REAMP_OTHER_HOSTS)
  set(folder "${PROJECT_BINARY_DIR}/${host}/tests/bin")
  set(server math_server${REAMP_SUFFIX_${host}})
  reamp_register_host_test(${host} library_math library_math.native 1200)
  if(NOT REAMP_BUILD_OTHER_HOSTS)
    continue()
  endif()
  reamp_add_host_program(${host} math_server OUTPUT "${folder}/${server}" SOURCES math/kernels.cpp math/server.cpp
                         OPTIONS -std=c++20 ${REAMP_DEVICE_TEST_OPTIONS})
  reamp_add_program(library_math_${host} OUTPUT "${folder}/library_math.native" SOURCES math/client.cpp
    OPTIONS -std=c++20 -O0 "-DMATH_SERVER=\"${server}\"" DEPENDS library_math math_server_${host} ${objects}
    LINK ${objects} "${REAMP_MPFR}" "${REAMP_GMP}" $<TARGET_FILE:GTest::gtest_main> $<TARGET_FILE:GTest::gtest>)
  add_dependencies(tests_${host} library_math_${host})
endforeach()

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
