find_path(REAMP_UCHARDET_HEADERS uchardet.h PATH_SUFFIXES uchardet REQUIRED)
find_library(REAMP_UCHARDET_LIBRARY uchardet REQUIRED)

add_library(reamp_text STATIC decoding.cpp)
target_include_directories(reamp_text PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_include_directories(reamp_text SYSTEM PRIVATE "${REAMP_UCHARDET_HEADERS}")
target_link_libraries(reamp_text PRIVATE "${REAMP_UCHARDET_LIBRARY}")
