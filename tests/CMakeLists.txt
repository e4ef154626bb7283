find_package(GTest REQUIRED)
include(GoogleTest)
include(DeviceTests)

# What every run tests on other hosts: threads and atomics, and the operations that a target builds from simpler ones.
set(REAMP_EMULATED_SAMPLE kernels_atomics kernels_operations)

add_subdirectory(support)
add_subdirectory(compiler)
add_subdirectory(runtime)
add_subdirectory(driver)
add_subdirectory(library)
add_subdirectory(graphics)
add_subdirectory(kernels)
add_subdirectory(gpus)
add_subdirectory(hosts)
add_subdirectory(examples)
add_subdirectory(fuzz)
