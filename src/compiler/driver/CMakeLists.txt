add_library(reamp_driver STATIC command_line.cpp crash_report.cpp driver.cpp linker.cpp mode_advice.cpp
  module_command.cpp nvcc_options.cpp runtime_library.cpp)
target_link_libraries(reamp_driver PUBLIC reamp_frontend PRIVATE reamp_hlsl)
target_compile_definitions(reamp_driver PRIVATE
  REAMP_TBB_LIBRARY="${REAMP_TBB_LIBRARY}"
  REAMP_CLANG_PROGRAM="${REAMP_LLVM_bindir}/clang++"
  REAMP_VERSION="${PROJECT_VERSION}")
set_source_files_properties(runtime_library.cpp PROPERTIES
  COMPILE_DEFINITIONS "REAMP_OTHER_HOSTS=\"$<JOIN:${REAMP_OTHER_HOSTS}, >\"")
