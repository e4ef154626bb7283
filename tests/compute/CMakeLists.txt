set(modules "")
foreach(source kernels.cl images.cl shaders.hlsl)
  list(APPEND modules "${REAMP_DEVICE_TEST_DIR}/bin/${source}.reamp")
  reamp_compile_module(${source} "${REAMP_DEVICE_TEST_DIR}/bin/${source}.reamp" --reamp-verify -Werror -DBONUS=7)
endforeach()

add_executable(compute_test api_test.cpp hlsl_test.cpp images_test.cpp opencl_test.cpp ${modules})
target_include_directories(compute_test PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(compute_test PRIVATE reamp GTest::gtest_main GTest::gmock)
target_compile_options(compute_test PRIVATE -O1)
reamp_compile_together(compute_test)
set_target_properties(compute_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${REAMP_DEVICE_TEST_DIR}/bin"
                                              BUILD_RPATH_USE_ORIGIN ON)
reamp_register_device_test(compute_test CONFIGURATIONS ${REAMP_ALL_CONFIGURATIONS})

foreach(host IN LISTS REAMP_OTHER_HOSTS)
  set(modules "")
  foreach(source kernels.cl images.cl shaders.hlsl)
    set(module "${PROJECT_BINARY_DIR}/${host}/tests/bin/${source}.reamp")
    list(APPEND modules "${module}")
    reamp_compile_module(${source} "${module}" --target=${host} --reamp-verify -Werror -DBONUS=7)
  endforeach()
  reamp_add_host_test(${host} compute_test SOURCES api_test.cpp hlsl_test.cpp images_test.cpp opencl_test.cpp
                      OPTIONS -std=c++20 -O0 "-I${PROJECT_SOURCE_DIR}/tests" DEPENDS ${modules}
                      CONFIGURATIONS ${REAMP_ALL_CONFIGURATIONS} TIMEOUT ${REAMP_DEVICE_TEST_TIMEOUT})
endforeach()
