set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(REAMP_WARNINGS -Wall -Wextra -Werror)
add_compile_options(${REAMP_WARNINGS})
if(REAMP_SANITIZE)
  # Without optimisation it builds several times sooner, and no access is lost.
  add_compile_options(-O0 -gline-tables-only -fsanitize=${REAMP_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${REAMP_SANITIZE})
endif()
if(WIN32)
  # MinGW's libstdc++ was built with emulated thread variables. No DLL but Windows' own is needed.
  add_compile_options(-femulated-tls)
  include_directories(SYSTEM "${PROJECT_SOURCE_DIR}/include/reamp/mingw")
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
  add_link_options(-static -pthread)
endif()

# The build folder has an installation's shape, so reamp++ finds everything relative to itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(NOT REAMP_LIBRARY_DIR)
  set(REAMP_LIBRARY_DIR "${PROJECT_BINARY_DIR}/lib")
endif()
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${REAMP_LIBRARY_DIR}")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${REAMP_LIBRARY_DIR}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib/reamp")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/compat" "${PROJECT_BINARY_DIR}/lib/reamp/compat" SYMBOLIC)

# reamp_add_folder(TARGET FOLDER file...) adds those files of the folder as one translation unit. Their headers
# take the compiler and clang-tidy far longer than their code.
function(reamp_add_folder target folder)
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE sources)
  string(MAKE_C_IDENTIFIER "${folder}" group)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()

# reamp_compile_together(TARGET...) does the same for all the files of each target.
function(reamp_compile_together)
  set_target_properties(${ARGN} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()
