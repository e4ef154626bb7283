# Builds programs with this build's own reamp++, which CMake cannot use as a language's compiler
# because it does not exist yet at configuration time.
#
#   reamp_add_program(NAME OUTPUT path SOURCES file... [OPTIONS flag...] [LINK item...] [DEPENDS target...] [ALL])
#   reamp_compile_object(source object [flag...])
#   reamp_compile_module(source output [flag...])
#     turns OpenCL C or HLSL into a module.
function(reamp_compile_module source output)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET source FILENAME shown)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND reamp_tool compile ${ARGN} "${source}" -o "${output}"
    DEPENDS "${source}" reamp_tool reamp++
    COMMENT "reamp compile ${shown}"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

function(reamp_compile_object source object)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE shown)
  cmake_path(GET object PARENT_PATH folder)
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(
    OUTPUT "${object}"
    COMMAND reamp++ -O2 ${REAMP_WARNINGS} ${ARGN} -MD -MF "${object}.d" -c "${source}" -o "${object}"
    DEPENDS "${source}" reamp++
    DEPFILE "${object}.d"
    COMMENT "reamp++ ${shown}"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

function(reamp_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "OUTPUT" "SOURCES;OPTIONS;LINK;DEPENDS")
  set(objects "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(GET source STEM stem)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${name}.objects/${stem}.o")
    reamp_compile_object("${source}" "${object}" ${arg_OPTIONS})
    list(APPEND objects "${object}")
  endforeach()
  add_custom_command(
    OUTPUT "${arg_OUTPUT}"
    COMMAND reamp++ ${objects} ${arg_LINK} -o "${arg_OUTPUT}"
    DEPENDS ${objects} reamp ${arg_DEPENDS}
    COMMENT "Linking ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  if(arg_ALL)
    add_custom_target(${name} ALL DEPENDS "${arg_OUTPUT}")
  else()
    add_custom_target(${name} DEPENDS "${arg_OUTPUT}")
  endif()
endfunction()
