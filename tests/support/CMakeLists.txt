# The scripts find the programs relative to themselves, so that scripts/pack can move them all together.
foreach(file configurations.txt on_device run_device_tests)
  configure_file(${file} "${REAMP_DEVICE_TEST_DIR}/${file}" COPYONLY)
endforeach()

reamp_compile_object(device_test_main.cpp "${REAMP_DEVICE_TEST_MAIN}" ${REAMP_DEVICE_TEST_OPTIONS})
add_custom_target(device_test_main DEPENDS "${REAMP_DEVICE_TEST_MAIN}")
