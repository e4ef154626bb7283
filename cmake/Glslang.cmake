# Defines Reamp::glslang. Debian's CMake package for glslang demands its tools too, so the libraries are named
# here, in the order in which they need each other.
find_path(REAMP_GLSLANG_INCLUDE_DIR glslang/Public/ShaderLang.h REQUIRED)

add_library(Reamp::glslang INTERFACE IMPORTED GLOBAL)
target_include_directories(Reamp::glslang INTERFACE "${REAMP_GLSLANG_INCLUDE_DIR}")

find_library(REAMP_GLSLANG_glslang glslang REQUIRED)
# Later versions of glslang have fewer parts.
foreach(part SPIRV glslang glslang-default-resource-limits MachineIndependent GenericCodeGen OGLCompiler
             OSDependent SPIRV-Tools-opt SPIRV-Tools)
  find_library(REAMP_GLSLANG_${part} ${part})
  if(REAMP_GLSLANG_${part})
    target_link_libraries(Reamp::glslang INTERFACE "${REAMP_GLSLANG_${part}}")
  endif()
endforeach()
