# The scripts find the programs relative to themselves, so that scripts/pack can move them all together.
foreach(file configurations.txt on_device run_device_tests)
  configure_file(${file} "${REAMP_DEVICE_TEST_DIR}/${file}" COPYONLY)
  foreach(host IN LISTS REAMP_OTHER_HOSTS)
    configure_file(${file} "${PROJECT_BINARY_DIR}/${host}/tests/${file}" COPYONLY)
  endforeach()
endforeach()

reamp_compile_object(device_test_main.cpp "${REAMP_DEVICE_TEST_MAIN}" ${REAMP_DEVICE_TEST_OPTIONS})
add_custom_target(device_test_main DEPENDS "${REAMP_DEVICE_TEST_MAIN}")

foreach(host IN LISTS REAMP_OTHER_HOSTS)
  reamp_prepare_host_tests(${host})
endforeach()
