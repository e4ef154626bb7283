# Builds the programs of reamp_add_amp_test for each host of OtherHosts.cmake too, into HOST/tests, which has the
# shape of the native tests folder. The target tests_HOST builds them all. Those in REAMP_SAMPLE_HOST are part of
# every build, and CTest runs them as NAME.HOST.CONFIGURATION.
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
  reamp_compile_object(device_test_main.cpp "${folder}/main.o" --target=${host} -O0 "-I${folder}/include")
  foreach(part test mock)
    cmake_path(REPLACE_FILENAME REAMP_GOOGLETEST_SOURCES google${part} OUTPUT_VARIABLE sources)
    reamp_compile_object("${sources}/src/g${part}-all.cc" "${folder}/g${part}.o" --target=${host} -O0 -w
                         "-I${sources}" "-I${folder}/include")
    # The folder that has them natively has this host's C library too.
    file(MAKE_DIRECTORY "${folder}/include")
    file(CREATE_LINK "${sources}/include/g${part}" "${folder}/include/g${part}" SYMBOLIC)
  endforeach()
  add_custom_target(test_support_${host} DEPENDS "${folder}/main.o" "${folder}/gtest.o" "${folder}/gmock.o")
  add_custom_target(tests_${host})
endfunction()

# reamp_register_host_test(HOST NAME PROGRAM TIMEOUT [CONFIGURATION...]), with a file of the host's tests/bin.
function(reamp_register_host_test host name program timeout)
  set(folder "${PROJECT_BINARY_DIR}/${host}/tests")
  set(configurations ${REAMP_CONFIGURATIONS_${host}})
  if(NOT ARGN)
    list(FILTER configurations EXCLUDE REGEX "-(small|fast)$")
  elseif(NOT ARGN STREQUAL REAMP_ALL_CONFIGURATIONS)
    list(JOIN ARGN "|" wanted)
    list(FILTER configurations INCLUDE REGEX "^(${wanted})$")
  endif()
  math(EXPR timeout "${timeout} * 4")
  foreach(configuration IN LISTS configurations)
    file(APPEND "${folder}/device_tests.txt" "${program} ${configuration} ${timeout}\n")
    if(name IN_LIST REAMP_SAMPLE_${host})
      add_test(NAME ${name}.${host}.${configuration}
               COMMAND "${folder}/on_device" ${configuration} "${folder}/bin/${program}")
      set_tests_properties(${name}.${host}.${configuration} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT ${timeout}
                                                                       LABELS ${host})
    endif()
  endforeach()
  set(registered "${configurations}" PARENT_SCOPE)
endfunction()

# reamp_add_host_program(HOST NAME OUTPUT path [ALL] SOURCES file... OPTIONS flag... [LINK item...] [DEPENDS item...])
function(reamp_add_host_program host name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OPTIONS;LINK;DEPENDS")
  if(NOT REAMP_BUILD_OTHER_HOSTS)
    return()
  endif()
  reamp_add_program(${name}_${host} ${arg_UNPARSED_ARGUMENTS}
    OPTIONS --target=${host} ${REAMP_TEST_OPTIONS_${host}} -isystem "${PROJECT_BINARY_DIR}/${host}/tests/include"
            ${arg_OPTIONS}
    LINK --target=${host} -pthread ${arg_LINK}
    DEPENDS runtime_${host} "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${host}/libreamp.a" ${arg_DEPENDS})
  add_dependencies(tests_${host} ${name}_${host})
endfunction()

# reamp_add_host_test(HOST NAME SOURCES file... OPTIONS flag... [DEPENDS item...] [CONFIGURATIONS name...]
#                     TIMEOUT seconds)
function(reamp_add_host_test host name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "TIMEOUT" "SOURCES;OPTIONS;LINK;DEPENDS;CONFIGURATIONS")
  set(folder "${PROJECT_BINARY_DIR}/${host}/tests")
  set(program ${name}${REAMP_SUFFIX_${host}})
  reamp_register_host_test(${host} ${name} ${program} ${arg_TIMEOUT} ${arg_CONFIGURATIONS})
  if(NOT registered)
    return()
  endif()
  set(always "")
  if(name IN_LIST REAMP_SAMPLE_${host})
    set(always ALL)
  endif()
  set(support "${folder}/main.o" "${folder}/gtest.o" "${folder}/gmock.o")
  reamp_add_host_program(${host} ${name} OUTPUT "${folder}/bin/${program}" ${always} SOURCES ${arg_SOURCES}
                         OPTIONS ${arg_OPTIONS} LINK ${support} ${arg_LINK}
                         DEPENDS test_support_${host} ${support} ${arg_DEPENDS})
endfunction()
