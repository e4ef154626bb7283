# Defines Reamp::llvm and Reamp::clang. LLVM's own CMake package is avoided because it demands every
# library and tool of the distribution's build.
find_program(REAMP_LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
foreach(query version includedir libdir bindir)
  execute_process(COMMAND "${REAMP_LLVM_CONFIG}" --${query} OUTPUT_VARIABLE REAMP_LLVM_${query}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
if(NOT REAMP_LLVM_version MATCHES "^22\\.")
  message(FATAL_ERROR "Reamp needs LLVM 22, but ${REAMP_LLVM_CONFIG} is ${REAMP_LLVM_version}")
endif()

find_library(REAMP_LLVM_LIBRARY LLVM PATHS "${REAMP_LLVM_libdir}" NO_DEFAULT_PATH REQUIRED)
find_library(REAMP_CLANG_LIBRARY clang-cpp PATHS "${REAMP_LLVM_libdir}" NO_DEFAULT_PATH REQUIRED)
execute_process(COMMAND "${REAMP_LLVM_bindir}/clang" -print-resource-dir OUTPUT_VARIABLE REAMP_CLANG_RESOURCES
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_file(REAMP_LIBCLC nvptx64--.bc PATHS /usr/lib/clc /usr/lib64/clc /usr/share/clc REQUIRED)

add_library(Reamp::llvm INTERFACE IMPORTED GLOBAL)
target_include_directories(Reamp::llvm INTERFACE "${REAMP_LLVM_includedir}")
target_link_libraries(Reamp::llvm INTERFACE "${REAMP_LLVM_LIBRARY}")

add_library(Reamp::clang INTERFACE IMPORTED GLOBAL)
target_link_libraries(Reamp::clang INTERFACE "${REAMP_CLANG_LIBRARY}" Reamp::llvm)
