find_package(nlohmann_json 3.11 REQUIRED)

reamp_add_program(traced_program ALL OUTPUT "${REAMP_DEVICE_TEST_DIR}/bin/traced_program" SOURCES traced_program.cpp
                  OPTIONS -O1 -std=c++17 LINK -pthread)

add_executable(trace_test trace_test.cpp ../examples/run_example.cpp)
target_include_directories(trace_test PRIVATE ..)
target_link_libraries(trace_test PRIVATE GTest::gtest_main nlohmann_json::nlohmann_json)
target_compile_options(trace_test PRIVATE -O0)
reamp_compile_together(trace_test)
set_target_properties(trace_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${REAMP_DEVICE_TEST_DIR}/bin")
add_dependencies(trace_test traced_program)
reamp_register_device_test(trace_test CONFIGURATIONS simd-separate checked cuda opencl vulkan)
