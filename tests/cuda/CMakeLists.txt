reamp_add_amp_test(cuda_language SOURCES language_test.cu math_test.cu OPTIONS -std=c++17)
reamp_add_amp_test(cuda_threads SOURCES threads_test.cu warps_test.cu OPTIONS -std=c++17
                   CONFIGURATIONS ${REAMP_ALL_CONFIGURATIONS})
reamp_add_amp_test(cuda_api SOURCES errors_test.cu memory_test.cu streams_test.cu OPTIONS -std=c++17)
reamp_add_amp_test(cuda_faults SOURCES faults_test.cu OPTIONS -std=c++17
                   CONFIGURATIONS checked)
