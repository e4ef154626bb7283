find_package(pugixml REQUIRED)

add_library(reamp_project STATIC)
reamp_add_folder(reamp_project msbuild
  conditions.cpp document.cpp evaluation.cpp expansion.cpp solution.cpp wildcards.cpp)
reamp_add_folder(reamp_project plan
  compile_options.cpp planner.cpp)
reamp_add_folder(reamp_project writers
  cmake_writer.cpp ninja_writer.cpp)
target_link_libraries(reamp_project PUBLIC reamp_text PRIVATE pugixml::pugixml)
