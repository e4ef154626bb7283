reamp_add_amp_test(language_test SOURCES language/restrict_test.cpp language/dialect_test.cpp)
reamp_add_amp_test(language_integers SOURCES language/integers_test.cpp OPTIONS --reamp-all-integers)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# add_driver_test(NAME UNITTEST [NEEDS program]): without the program, the test is a counted skip.
function(add_driver_test name unittest)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "NEEDS" "")
  set(guard "")
  if(arg_NEEDS)
    set(guard "command -v ${arg_NEEDS} || { echo 'skipped: ${arg_NEEDS} is not installed'; exit 77; } && ")
  endif()
  add_test(NAME driver.${name} COMMAND sh -c "${guard}exec \"$0\" -B -m unittest -v ${unittest}" "${Python3_EXECUTABLE}"
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(driver.${name} PROPERTIES ENVIRONMENT "REAMP_CXX=$<TARGET_FILE:reamp++>"
                                                 SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()

add_driver_test(diagnostics test_diagnostics)
add_driver_test(options test_options)
add_driver_test(precompiled test_precompiled)
add_driver_test(visual_cxx test_visual_cxx)
add_driver_test(standards test_programs.Standards)
add_driver_test(linking test_programs.Linking)
add_driver_test(kernels test_programs.Kernels)
add_driver_test(ptx test_programs.Ptx NEEDS ptxas)
add_driver_test(spirv test_shaders.SpirV NEEDS spirv-val)
add_driver_test(opencl test_shaders.OpenCl NEEDS clang-22)
