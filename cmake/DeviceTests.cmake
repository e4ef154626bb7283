# Tests that run once in each configuration of tests/support/configurations.txt, as NAME.CONFIGURATION.
# CONFIGURATIONS ${REAMP_ALL_CONFIGURATIONS} adds those with lowered limits, and those that force the fast variant.
#
#   reamp_add_amp_test(NAME SOURCES file... [OPTIONS flag...] [LINK item...] [DEPENDS target...]
#                      [CONFIGURATIONS name...] [TIMEOUT seconds] [NATIVE])
#     builds a GoogleTest program with reamp++, supplies its main function, and registers it. Unless it has
#     NATIVE, LINK or DEPENDS, it is built for other hosts too: see OtherHostTests.cmake.
#   reamp_register_device_test(NAME [CONFIGURATIONS name...] [TIMEOUT seconds])
#     registers the GoogleTest program that the target NAME puts at ${REAMP_DEVICE_TEST_DIR}/bin/NAME.
include(OtherHostTests)

set(REAMP_DEVICE_TEST_TIMEOUT 300)
set(REAMP_DEVICE_TEST_DIR "${PROJECT_BINARY_DIR}/tests")
set(REAMP_DEVICE_TEST_MAIN "${REAMP_DEVICE_TEST_DIR}/support/device_test_main.o")
# Kernels are optimised alike at every level.
set(REAMP_DEVICE_TEST_OPTIONS -O1 --reamp-verify "-I${PROJECT_SOURCE_DIR}/tests")

set(table "${PROJECT_SOURCE_DIR}/tests/support/configurations.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${table}")
file(STRINGS "${table}" REAMP_DEVICE_CONFIGURATIONS REGEX "^[a-z]")
list(TRANSFORM REAMP_DEVICE_CONFIGURATIONS REPLACE " .*" "")
list(FILTER REAMP_DEVICE_CONFIGURATIONS EXCLUDE REGEX "^d3d11")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  list(FILTER REAMP_DEVICE_CONFIGURATIONS EXCLUDE REGEX "^simd-(sse|avx)")
else()
  list(REMOVE_ITEM REAMP_DEVICE_CONFIGURATIONS simd-neon)
endif()
set(REAMP_ALL_CONFIGURATIONS ${REAMP_DEVICE_CONFIGURATIONS})
list(FILTER REAMP_DEVICE_CONFIGURATIONS EXCLUDE REGEX "-(small|fast)$")

file(MAKE_DIRECTORY "${REAMP_DEVICE_TEST_DIR}/bin")
file(WRITE "${REAMP_DEVICE_TEST_DIR}/device_tests.txt" "")

function(reamp_register_device_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TIMEOUT" "CONFIGURATIONS")
  if(NOT arg_CONFIGURATIONS)
    set(arg_CONFIGURATIONS ${REAMP_DEVICE_CONFIGURATIONS})
  endif()
  if(NOT arg_TIMEOUT)
    set(arg_TIMEOUT ${REAMP_DEVICE_TEST_TIMEOUT})
  endif()
  list(FILTER arg_CONFIGURATIONS EXCLUDE REGEX "^d3d11")
  foreach(configuration IN LISTS arg_CONFIGURATIONS)
    add_test(NAME ${name}.${configuration}
             COMMAND "${REAMP_DEVICE_TEST_DIR}/on_device" ${configuration} "${REAMP_DEVICE_TEST_DIR}/bin/${name}")
    set_tests_properties(${name}.${configuration} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT ${arg_TIMEOUT}
                                                             LABELS ${configuration})
    # A new build knows no times yet. Long tests start first, so that no core idles at the end.
    if(arg_TIMEOUT GREATER REAMP_DEVICE_TEST_TIMEOUT)
      set_tests_properties(${name}.${configuration} PROPERTIES COST ${arg_TIMEOUT})
    endif()
    file(APPEND "${REAMP_DEVICE_TEST_DIR}/device_tests.txt" "${name} ${configuration} ${arg_TIMEOUT}\n")
  endforeach()
endfunction()

function(reamp_add_amp_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NATIVE" "TIMEOUT" "SOURCES;OPTIONS;LINK;DEPENDS;CONFIGURATIONS")
  if(NOT arg_TIMEOUT)
    set(arg_TIMEOUT ${REAMP_DEVICE_TEST_TIMEOUT})
  endif()
  reamp_add_program(${name} ALL
    OUTPUT "${REAMP_DEVICE_TEST_DIR}/bin/${name}"
    SOURCES ${arg_SOURCES}
    OPTIONS ${REAMP_DEVICE_TEST_OPTIONS} ${arg_OPTIONS}
    LINK "${REAMP_DEVICE_TEST_MAIN}" ${arg_LINK} $<TARGET_FILE:GTest::gmock> $<TARGET_FILE:GTest::gtest> -pthread
    DEPENDS device_test_main "${REAMP_DEVICE_TEST_MAIN}" ${arg_DEPENDS})
  reamp_register_device_test(${name} CONFIGURATIONS ${arg_CONFIGURATIONS} TIMEOUT ${arg_TIMEOUT})
  if(arg_NATIVE OR arg_LINK OR arg_DEPENDS)
    return()
  endif()
  foreach(host IN LISTS REAMP_OTHER_HOSTS)
    reamp_add_host_test(${host} ${name} SOURCES ${arg_SOURCES} OPTIONS ${REAMP_DEVICE_TEST_OPTIONS} ${arg_OPTIONS}
                        CONFIGURATIONS ${arg_CONFIGURATIONS} TIMEOUT ${arg_TIMEOUT})
  endforeach()
endfunction()
