set(sources races_test.cpp ranges_test.cpp reactions_test.cpp values_test.cpp)
reamp_add_amp_test(checked_faults SOURCES ${sources} OPTIONS -std=c++17 CONFIGURATIONS checked)
# For a debugger, all variables stay in memory. The reports must be the same.
reamp_add_amp_test(checked_faults_debug SOURCES ${sources} OPTIONS -std=c++17 -O0 -g CONFIGURATIONS checked
                   LINK -g)
