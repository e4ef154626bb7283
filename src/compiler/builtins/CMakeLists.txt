# Device code that the compiler carries as bitcode.
set(clang "${REAMP_LLVM_bindir}/clang")
set(flags ${REAMP_WARNINGS} -O2 -Xclang -disable-llvm-passes -fno-builtin -ffp-contract=off -fwrapv -fno-strict-aliasing
  "-I${PROJECT_SOURCE_DIR}/include" "-I${PROJECT_SOURCE_DIR}/src" -emit-llvm -c)
# The math headers are AMP's. Clang's wrappers of the standard headers would want NVIDIA's.
set(flags.cu -x cuda -std=c++17 --cuda-device-only --cuda-gpu-arch=sm_52 -nocudainc -nocudalib --cuda-path=/nonexistent
  -Xclang -fno-cuda-host-device-constexpr -Wno-gcc-compat -nobuiltininc -idirafter "${REAMP_CLANG_RESOURCES}/include"
  -Wno-unknown-cuda-version -Wno-unused-command-line-argument)
set(flags.cl -x cl -cl-std=CL1.2 --target=nvptx64-nvidia-cuda -nogpulib -Xclang -cl-ext=+cl_khr_3d_image_writes
  -Wno-unused-command-line-argument)

set(parts "")
foreach(source images.cu libm.cu messages.cu opencl.cl opencl_half.cl opencl_images.cl)
  cmake_path(GET source EXTENSION extension)
  add_custom_command(OUTPUT ${source}.bc
    COMMAND "${clang}" ${flags${extension}} ${flags} -MD -MF ${source}.d "${CMAKE_CURRENT_SOURCE_DIR}/${source}"
            -o ${source}.bc
    DEPENDS ${source} DEPFILE ${source}.d VERBATIM)
  list(APPEND parts ${source}.bc)
endforeach()
set(bitcode "${CMAKE_CURRENT_BINARY_DIR}/builtins.bc")
add_custom_command(OUTPUT "${bitcode}" COMMAND "${REAMP_LLVM_bindir}/llvm-link" ${parts} -o "${bitcode}"
  DEPENDS ${parts} VERBATIM)

add_library(reamp_builtins STATIC bitcode.cpp "${bitcode}")
target_include_directories(reamp_builtins PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(reamp_builtins PRIVATE REAMP_BUILTINS="${bitcode}")
set_source_files_properties(bitcode.cpp PROPERTIES OBJECT_DEPENDS "${bitcode}")
