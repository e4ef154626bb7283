reamp_add_amp_test(algorithms SOURCES reductions_test.cpp scans_test.cpp sorts_test.cpp OPTIONS -std=c++17 -O0
                   CONFIGURATIONS ${REAMP_DEVICE_CONFIGURATIONS} simd-fast cuda-fast d3d11 d3d11-wine)

# An emulated device gets the kernels for CPUs, unless it poses as a GPU. Lavapipe would compile these for minutes.
foreach(path checked opencl:0)
  string(REPLACE ":0" "" configuration ${path})
  add_test(NAME algorithms.as_gpu.${configuration}
           COMMAND "${REAMP_DEVICE_TEST_DIR}/on_device" ${configuration} env REAMP_AS_GPU=${path}
                   "${REAMP_DEVICE_TEST_DIR}/bin/algorithms")
  set_tests_properties(algorithms.as_gpu.${configuration} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
