include(Llvm)

add_library(reamp_backend STATIC pipeline/build_kernels.cpp)
target_link_libraries(reamp_backend PUBLIC reamp_image Reamp::llvm)
target_compile_definitions(reamp_backend PRIVATE REAMP_LIBCLC="${REAMP_LIBCLC}")

add_subdirectory(frontend)
add_subdirectory(driver)
