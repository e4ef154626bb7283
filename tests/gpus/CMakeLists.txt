reamp_add_amp_test(gpus_queues SOURCES queues_test.cpp OPTIONS -std=c++17
                   CONFIGURATIONS cuda opencl vulkan d3d11 d3d11-wine)
reamp_add_amp_test(gpus_settings SOURCES settings_test.cpp OPTIONS -std=c++17 CONFIGURATIONS opencl vulkan NATIVE)

add_executable(gpus_parts drivers_test.cpp parts_test.cpp)
target_include_directories(gpus_parts PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gpus_parts PRIVATE reamp_static GTest::gtest_main)
target_compile_options(gpus_parts PRIVATE -O0)
reamp_compile_together(gpus_parts)
# The program is its own Vulkan loader.
set_target_properties(gpus_parts PROPERTIES ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY "${REAMP_DEVICE_TEST_DIR}/bin")
add_test(NAME gpus_parts COMMAND gpus_parts --gtest_filter=-OpenCl*)
reamp_register_device_test(gpus_parts CONFIGURATIONS opencl)

add_test(NAME gpus_tool COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_broken_drivers.sh" $<TARGET_FILE:reamp_tool>)
