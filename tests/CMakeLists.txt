find_package(GTest REQUIRED)
include(GoogleTest)
include(DeviceTests)

# What every run tests on other hosts: threads and atomics, and the operations that a target builds from simpler ones.
set(REAMP_SAMPLE_aarch64-linux-gnu kernels_atomics kernels_operations)
# These also have each instruction that the DXBC encoder emits.
set(REAMP_SAMPLE_x86_64-w64-mingw32 kernels_atomics kernels_operations)

add_subdirectory(support)
add_subdirectory(compiler)
add_subdirectory(runtime)
add_subdirectory(driver)
add_subdirectory(library)
add_subdirectory(graphics)
add_subdirectory(kernels)
add_subdirectory(checked)
add_subdirectory(cuda)
add_subdirectory(compute)
add_subdirectory(gpus)
add_subdirectory(hosts)
add_subdirectory(examples)
add_subdirectory(trace)
add_subdirectory(fuzz)
