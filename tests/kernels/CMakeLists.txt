foreach(topic arithmetic control_flow pointers types)
  reamp_add_amp_test(kernels_${topic} SOURCES ${topic}_test.cpp OPTIONS -std=c++17 -Wno-amp-long)
endforeach()

foreach(topic debug float_modes)
  reamp_add_amp_test(kernels_${topic} SOURCES ${topic}_test.cpp OPTIONS -std=c++17)
endforeach()

# These have the large tiles, the large grids, and the accesses that a fast variant changes.
foreach(topic atomics barriers bounds domains interior operations views)
  reamp_add_amp_test(kernels_${topic} SOURCES ${topic}_test.cpp OPTIONS -std=c++17 -Wno-amp-long
                     CONFIGURATIONS ${REAMP_ALL_CONFIGURATIONS})
endforeach()

# Every expression in it deserves a warning.
reamp_add_amp_test(kernels_literals SOURCES literals_test.cpp OPTIONS -std=c++17 -w)

# Fifteen billion threads are too many to repeat at each CPU level, or one by one on `checked`.
reamp_add_amp_test(kernels_huge_domains SOURCES huge_domains_test.cpp OPTIONS -std=c++17
                   CONFIGURATIONS simd-separate cuda opencl vulkan d3d11 TIMEOUT 600)
