# Builds the programs of reamp_add_amp_test for each host of OtherHosts.cmake too, into HOST/tests, which has the
# shape of the native tests folder. The target tests_HOST builds them all. Those in REAMP_EMULATED_SAMPLE are
# part of every build, and CTest runs them as NAME.HOST.CONFIGURATION.
set(REAMP_GOOGLETEST_SOURCES /usr/src/googletest/googletest CACHE PATH "GoogleTest's sources, for other hosts")

# reamp_prepare_host_tests(HOST) builds what all the host's test programs link.
function(reamp_prepare_host_tests host)
  set(folder "${PROJECT_BINARY_DIR}/${host}/tests")
  file(MAKE_DIRECTORY "${folder}/bin")
  file(WRITE "${folder}/device_tests.txt" "")
  list(JOIN REAMP_EMULATOR_${host} " " emulator)
  file(WRITE "${folder}/host.txt" "${host} ${emulator}\n")
  if(NOT REAMP_BUILD_OTHER_HOSTS)
    return()
  endif()
  reamp_compile_object(device_test_main.cpp "${folder}/main.o" --target=${host} -O0)
  reamp_compile_object("${REAMP_GOOGLETEST_SOURCES}/src/gtest-all.cc" "${folder}/gtest.o" --target=${host} -O0 -w
                       "-I${REAMP_GOOGLETEST_SOURCES}")
  add_custom_target(test_support_${host} DEPENDS "${folder}/main.o" "${folder}/gtest.o")
  add_custom_target(tests_${host})
endfunction()

# reamp_add_host_test(HOST NAME SOURCES file... OPTIONS flag... CONFIGURATIONS name... TIMEOUT seconds)
function(reamp_add_host_test host name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "TIMEOUT" "SOURCES;OPTIONS;CONFIGURATIONS")
  set(folder "${PROJECT_BINARY_DIR}/${host}/tests")
  set(configurations ${REAMP_CONFIGURATIONS_${host}})
  if(arg_CONFIGURATIONS AND NOT arg_CONFIGURATIONS STREQUAL REAMP_ALL_CONFIGURATIONS)
    list(JOIN arg_CONFIGURATIONS "|" wanted)
    list(FILTER configurations INCLUDE REGEX "^(${wanted})$")
  endif()
  if(NOT configurations)
    return()
  endif()

  set(always "")
  if(name IN_LIST REAMP_EMULATED_SAMPLE)
    set(always ALL)
  endif()
  math(EXPR timeout "${arg_TIMEOUT} * 4")
  foreach(configuration IN LISTS configurations)
    file(APPEND "${folder}/device_tests.txt" "${name} ${configuration} ${timeout}\n")
    if(always)
      add_test(NAME ${name}.${host}.${configuration}
               COMMAND "${folder}/on_device" ${configuration} "${folder}/bin/${name}")
      set_tests_properties(${name}.${host}.${configuration} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT ${timeout}
                                                                       LABELS ${host})
    endif()
  endforeach()
  if(NOT REAMP_BUILD_OTHER_HOSTS)
    return()
  endif()

  reamp_add_program(${name}_${host} ${always}
    OUTPUT "${folder}/bin/${name}"
    SOURCES ${arg_SOURCES}
    OPTIONS --target=${host} --reamp-targets=${REAMP_KERNEL_TARGETS_${host}} ${arg_OPTIONS}
    LINK --target=${host} "${folder}/main.o" "${folder}/gtest.o" -pthread
    DEPENDS runtime_${host} test_support_${host} "${folder}/main.o" "${folder}/gtest.o")
  add_dependencies(tests_${host} ${name}_${host})
endfunction()
