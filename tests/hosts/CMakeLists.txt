if(aarch64-linux-gnu IN_LIST REAMP_OTHER_HOSTS)
  add_test(NAME hosts.aarch64-linux-gnu
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_aarch64.sh" "${PROJECT_BINARY_DIR}")
  set_tests_properties(hosts.aarch64-linux-gnu PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300 LABELS aarch64-linux-gnu)
endif()
