# The hosts other than this one that `reamp++ --target` makes programs for. With REAMP_BUILD_OTHER_HOSTS, this
# project builds itself again for each, without the compiler, in a subfolder of that name. The runtime goes to
# lib/HOST, where reamp++ looks for it, and the target runtime_HOST builds it.
#
#   reamp_add_host(HOST SYSTEM name PROCESSOR name EMULATOR word... CONFIGURATIONS name... TEST_OPTIONS flag...
#                  [LINK flag] [SUFFIX ending])
#
# HOST is the triple as Debian spells it. The tests run under the emulator, in those rows of
# tests/support/configurations.txt, and are compiled with those options.
include(ExternalProject)

set(REAMP_OTHER_HOSTS "")

function(reamp_add_host host)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SYSTEM;PROCESSOR;LINK;SUFFIX" "EMULATOR;CONFIGURATIONS;TEST_OPTIONS")
  if(arg_SYSTEM STREQUAL CMAKE_SYSTEM_NAME AND arg_PROCESSOR STREQUAL CMAKE_SYSTEM_PROCESSOR)
    return()
  endif()
  set(REAMP_OTHER_HOSTS ${REAMP_OTHER_HOSTS} ${host} PARENT_SCOPE)
  set(REAMP_EMULATOR_${host} ${arg_EMULATOR} PARENT_SCOPE)
  set(REAMP_CONFIGURATIONS_${host} ${arg_CONFIGURATIONS} PARENT_SCOPE)
  set(REAMP_SUFFIX_${host} ${arg_SUFFIX} PARENT_SCOPE)
  set(REAMP_TEST_OPTIONS_${host} ${arg_TEST_OPTIONS} PARENT_SCOPE)
  if(NOT REAMP_BUILD_OTHER_HOSTS)
    return()
  endif()

  find_program(REAMP_CROSS_CC NAMES clang-22 clang REQUIRED)
  find_program(REAMP_CROSS_CXX NAMES clang++-22 clang++ REQUIRED)
  set(libraries "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${host}")
  ExternalProject_Add(runtime_${host}
    SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    BINARY_DIR "${PROJECT_BINARY_DIR}/${host}"
    PREFIX "${PROJECT_BINARY_DIR}/CMakeFiles/${host}"
    CMAKE_ARGS "-DCMAKE_SYSTEM_NAME=${arg_SYSTEM}" "-DCMAKE_SYSTEM_PROCESSOR=${arg_PROCESSOR}"
               "-DCMAKE_C_COMPILER=${REAMP_CROSS_CC}" "-DCMAKE_C_COMPILER_TARGET=${host}"
               "-DCMAKE_CXX_COMPILER=${REAMP_CROSS_CXX}" "-DCMAKE_CXX_COMPILER_TARGET=${host}"
               "-DCMAKE_BUILD_TYPE=${CMAKE_BUILD_TYPE}" "-DREAMP_LIBRARY_DIR=${libraries}"
               # This keeps out CXXFLAGS and LDFLAGS, which are meant for the machine that builds.
               -DCMAKE_C_FLAGS= -DCMAKE_CXX_FLAGS= "-DCMAKE_EXE_LINKER_FLAGS=${arg_LINK}"
               "-DCMAKE_SHARED_LINKER_FLAGS=${arg_LINK}"
               --log-level=WARNING
    STEP_TARGETS configure
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS "${libraries}/libreamp.a"
    INSTALL_COMMAND "")
endfunction()

reamp_add_host(aarch64-linux-gnu SYSTEM Linux PROCESSOR aarch64 EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu
               CONFIGURATIONS simd-neon simd-separate checked TEST_OPTIONS --reamp-targets=neon,checked)
reamp_add_host(x86_64-w64-mingw32 SYSTEM Windows PROCESSOR x86_64 LINK -fuse-ld=lld SUFFIX .exe
               EMULATOR "${PROJECT_SOURCE_DIR}/scripts/wine" "${PROJECT_BINARY_DIR}"
               CONFIGURATIONS simd-sse2 simd-separate checked opencl vulkan d3d11 d3d11-fast d3d11-small d3d11-wine
               # The tests' int64_t is long long there.
               TEST_OPTIONS --reamp-all-integers)
