add_executable(backend_test analysis_test.cpp image_test.cpp shader_test.cpp verifier_test.cpp)
target_link_libraries(backend_test PRIVATE reamp_backend GTest::gmock GTest::gtest_main)
set_target_properties(backend_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
gtest_discover_tests(backend_test TEST_PREFIX backend. DISCOVERY_MODE PRE_TEST)
