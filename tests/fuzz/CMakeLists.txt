find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

add_test(NAME fuzz.kernels COMMAND Python3::Interpreter fuzz.py run --build "${PROJECT_BINARY_DIR}" --count 100
                                   --shrink-seconds 0
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME fuzz.bugs COMMAND Python3::Interpreter fuzz.py bugs --build "${PROJECT_BINARY_DIR}" --count 80 --jobs 1
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
foreach(part generator commands)
  add_test(NAME fuzz.${part} COMMAND Python3::Interpreter -B -m unittest -v test_${part}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()
set_tests_properties(fuzz.kernels fuzz.bugs fuzz.generator fuzz.commands PROPERTIES LABELS fuzz TIMEOUT 900
                     ENVIRONMENT "REAMP_BUILD_DIR=${PROJECT_BINARY_DIR}")
# Long tests start first, so that no core idles at the end.
set_tests_properties(fuzz.kernels PROPERTIES PROCESSORS 2 COST 10000)
set_tests_properties(fuzz.bugs fuzz.generator fuzz.commands PROPERTIES COST 100)
