find_package(nlohmann_json 3.11 REQUIRED)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/page.html page/page.css page/page.js page/timeline.js)
file(READ page/page.css style)
file(READ page/timeline.js timeline)
file(READ page/page.js script)
file(READ page/page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT page_template.inc CONTENT "R\"page(@page@)page\"" @ONLY)

add_executable(reamp_profile advice.cpp main.cpp page.cpp profile.cpp recording.cpp report.cpp trace_reader.cpp units.cpp)
reamp_compile_together(reamp_profile)
target_include_directories(reamp_profile PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(reamp_profile PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(reamp_profile PROPERTIES OUTPUT_NAME reamp-profile
                                               RUNTIME_OUTPUT_DIRECTORY "${REAMP_LIBRARY_DIR}/reamp")
