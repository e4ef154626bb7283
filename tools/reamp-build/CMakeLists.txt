# `reamp build` starts this, so that `reamp` itself needs no library but the runtime.
add_executable(reamp_build main.cpp options.cpp)
reamp_compile_together(reamp_build)
target_link_libraries(reamp_build PRIVATE reamp_project)
set_target_properties(reamp_build PROPERTIES OUTPUT_NAME reamp-build
                                             RUNTIME_OUTPUT_DIRECTORY "${REAMP_LIBRARY_DIR}/reamp")
