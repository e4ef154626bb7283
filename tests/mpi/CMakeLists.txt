if(NOT MPI_C_FOUND)
  add_test(NAME mpi COMMAND sh -c "echo 'skipped: MPI is not installed'; exit 77")
  set_tests_properties(mpi PROPERTIES SKIP_RETURN_CODE 77)
  return()
endif()

reamp_add_program(mpi_ranks ALL OUTPUT "${REAMP_DEVICE_TEST_DIR}/bin/mpi_ranks" SOURCES ranks_test.cpp
  OPTIONS ${REAMP_DEVICE_TEST_OPTIONS} -std=c++17 -O0 ${REAMP_MPI_OPTIONS}
  LINK $<TARGET_FILE:GTest::gmock> $<TARGET_FILE:GTest::gtest> -pthread ${REAMP_MPI_LINK})

find_package(Python3 REQUIRED COMPONENTS Interpreter)
function(add_mpi_test name configuration unittest)
  add_test(NAME mpi.${name} COMMAND "${REAMP_DEVICE_TEST_DIR}/on_device" ${configuration}
                                    "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_ranks.py" ${unittest})
  set_tests_properties(mpi.${name} PROPERTIES ENVIRONMENT "REAMP_BUILD_DIR=${PROJECT_BINARY_DIR}"
                                              SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

foreach(configuration simd-avx2 checked cuda opencl vulkan)
  add_mpi_test(${configuration} ${configuration} Fields)
endforeach()
add_mpi_test(jobs simd-separate Jobs)
