add_library(mock_cuda SHARED mock_cuda.cpp)
target_link_libraries(mock_cuda PRIVATE reamp_image)
set_target_properties(mock_cuda PROPERTIES
  OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/mock")

add_executable(runtime_tests
  coherence_test.cpp damage_test.cpp devices_test.cpp faults_test.cpp faulty_device.cpp harness.cpp
  host_access_test.cpp interior_test.cpp launch_test.cpp model_test.cpp parts_test.cpp)
target_include_directories(runtime_tests PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(runtime_tests PRIVATE reamp_static mock_cuda GTest::gtest)
string(COMPARE NOTEQUAL "${REAMP_SANITIZE}" "" is_sanitized)
target_compile_definitions(runtime_tests PRIVATE REAMP_MOCK_CUDA="$<TARGET_FILE:mock_cuda>"
                           REAMP_KEPT_OBJECT="${PROJECT_SOURCE_DIR}/tests/released/format1/program.o"
                           REAMP_IS_SANITIZED=${is_sanitized})
target_include_directories(runtime_tests SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/src/runtime/driver_headers")
# Optimising the tests takes far longer than running them.
target_compile_options(runtime_tests PRIVATE -O0)
reamp_compile_together(runtime_tests)

add_executable(runtime_c_test c_api_test.c)
target_link_libraries(runtime_c_test PRIVATE reamp)
target_compile_options(runtime_c_test PRIVATE -std=c99 -pedantic)

set_target_properties(runtime_tests runtime_c_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_test(NAME runtime.core COMMAND runtime_tests)
add_test(NAME runtime.c_api COMMAND runtime_c_test)
add_test(NAME runtime.library COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_library.sh" $<TARGET_FILE:reamp>)
add_test(NAME runtime.tool
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_tool.sh" $<TARGET_FILE:reamp_tool> $<TARGET_FILE_DIR:mock_cuda>)
foreach(sanitizer address,undefined thread)
  add_test(NAME runtime.sanitize=${sanitizer}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_sanitized.sh" ${sanitizer} "${CMAKE_CURRENT_BINARY_DIR}")
  set_tests_properties(runtime.sanitize=${sanitizer} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200 COST 1200)
endforeach()
set_tests_properties(runtime.core runtime.c_api runtime.library runtime.tool PROPERTIES TIMEOUT 300)
