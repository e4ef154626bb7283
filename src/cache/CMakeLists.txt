add_library(reamp_cache STATIC disk_cache.cpp)
target_include_directories(reamp_cache PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(reamp_cache PUBLIC reamp_os)
