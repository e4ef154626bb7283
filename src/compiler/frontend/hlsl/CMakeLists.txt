add_library(reamp_hlsl STATIC hlsl_source.cpp intrinsics.cpp limits.cpp memory.cpp operations.cpp resources.cpp
  source_text.cpp spirv_module.cpp textures.cpp translator.cpp)
reamp_compile_together(reamp_hlsl)
target_link_libraries(reamp_hlsl PUBLIC reamp_backend PRIVATE reamp_text Reamp::glslang)
