# What a project gets from find_package(Reamp) and from FetchContent. Reamp_PREFIX names the installation.
#
#   reamp_enable(TARGET [MSVC] [ALL_INTEGERS])   reamp++ compiles the target, and its kernels are linked
#   Reamp::runtime                               the library and its C header
#   Reamp::compiler, Reamp::tool                 the programs reamp++ and reamp
if(TARGET Reamp::runtime)
  return()
endif()
cmake_policy(VERSION 3.21...3.25)

add_executable(Reamp::compiler IMPORTED GLOBAL)
set_target_properties(Reamp::compiler PROPERTIES IMPORTED_LOCATION "${Reamp_PREFIX}/bin/reamp++")
add_executable(Reamp::tool IMPORTED GLOBAL)
set_target_properties(Reamp::tool PROPERTIES IMPORTED_LOCATION "${Reamp_PREFIX}/bin/reamp")

# With -B, the project's compiler starts reamp++ in its linker's place.
add_library(Reamp::runtime SHARED IMPORTED GLOBAL)
set_target_properties(Reamp::runtime PROPERTIES
  IMPORTED_LOCATION "${Reamp_PREFIX}/lib/libreamp.so"
  IMPORTED_SONAME libreamp.so
  INTERFACE_INCLUDE_DIRECTORIES "${Reamp_PREFIX}/include"
  INTERFACE_LINK_OPTIONS "-B${Reamp_PREFIX}/lib/reamp/linker")

function(reamp_enable target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MSVC;ALL_INTEGERS" "" "")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "reamp_enable takes MSVC and ALL_INTEGERS, but not: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT TARGET "${target}")
    message(FATAL_ERROR "reamp_enable: there is no target '${target}'")
  elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "reamp_enable cannot cross-compile. Set CMAKE_CXX_COMPILER to reamp++, "
                        "and CMAKE_CXX_COMPILER_TARGET to the other host.")
  elseif(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "reamp_enable needs a Ninja or Makefile generator")
  endif()

  get_target_property(launcher Reamp::compiler IMPORTED_LOCATION)
  if(arg_ALL_INTEGERS)
    list(APPEND launcher --reamp-all-integers)
  endif()
  if(arg_MSVC)
    list(APPEND launcher --reamp-msvc)
    set_property(TARGET ${target} PROPERTY C_COMPILER_LAUNCHER ${launcher} -xc --reamp-instead-of)
  endif()
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER ${launcher} --reamp-instead-of)

  # Unlike target_link_libraries, this leaves both of its signatures to the project.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES Reamp::runtime)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES Reamp::runtime)
  add_dependencies(${target} Reamp::compiler)
endfunction()
