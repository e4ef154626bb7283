add_executable(reamp_tool main.cpp build.cpp clangd.cpp devices.cpp)
reamp_compile_together(reamp_tool)
target_link_libraries(reamp_tool PRIVATE reamp)
set_target_properties(reamp_tool PROPERTIES OUTPUT_NAME reamp BUILD_RPATH_USE_ORIGIN ON)
