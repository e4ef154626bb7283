# Defines Reamp::stb. The static library comes first, so that the programs run where stb is not installed.
find_path(REAMP_STB_INCLUDE_DIR stb/stb_image.h REQUIRED)
find_library(REAMP_STB_LIBRARY NAMES libstb.a stb REQUIRED)

add_library(Reamp::stb INTERFACE IMPORTED GLOBAL)
target_include_directories(Reamp::stb INTERFACE "${REAMP_STB_INCLUDE_DIR}")
target_link_libraries(Reamp::stb INTERFACE "${REAMP_STB_LIBRARY}")
