add_library(reamp_image STATIC kernel_image.cpp module_file.cpp)
target_include_directories(reamp_image PUBLIC "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
