set(host x86_64-w64-mingw32)
set(folder "${PROJECT_BINARY_DIR}/${host}")

reamp_add_host_test(${host} windows_interop SOURCES buffers_test.cpp devices_test.cpp textures_test.cpp
                    OPTIONS ${REAMP_DEVICE_TEST_OPTIONS} -std=c++17 -O0 --reamp-targets=sse2,dxbc LINK -ld3d11
                    CONFIGURATIONS d3d11 d3d11-wine TIMEOUT ${REAMP_DEVICE_TEST_TIMEOUT})

add_executable(dxbc_opcodes opcodes.cpp)
target_link_libraries(dxbc_opcodes PRIVATE reamp_image)
set_target_properties(dxbc_opcodes PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

if(NOT REAMP_BUILD_OTHER_HOSTS)
  return()
endif()

list(TRANSFORM REAMP_SAMPLE_${host} REPLACE ".+" "${folder}/tests/bin/\\0.exe" OUTPUT_VARIABLE sample)
add_test(NAME windows.opcodes COMMAND dxbc_opcodes ${sample})

set(objects "${folder}/tests/gtest.o" "${folder}/tests/gmock.o")
set(owners test_support_${host})
foreach(topic arithmetic atomics barriers bounds control_flow domains interior literals operations pointers types views)
  list(APPEND objects "${PROJECT_BINARY_DIR}/tests/kernels/kernels_${topic}_${host}.objects/${topic}_test.o")
  list(APPEND owners kernels_${topic}_${host})
endforeach()
reamp_add_host_program(${host} self_test ALL OUTPUT "${folder}/bin/reamp-self-test.exe" SOURCES self_test.cpp
                       OPTIONS -std=c++20 -O1 LINK -s ${objects} DEPENDS ${owners} ${objects})
