add_library(reamp_image STATIC kernel_image.cpp module_file.cpp)
reamp_add_folder(reamp_image dxbc
  binding.cpp checksum.cpp container.cpp listing.cpp program.cpp uniformity.cpp validator.cpp)
target_include_directories(reamp_image PUBLIC "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
