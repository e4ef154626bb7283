# Sets REAMP_TBB_LIBRARY to the file that programs load, if this build is for the machine that it runs on.
if(NOT CMAKE_CROSSCOMPILING)
  find_path(REAMP_TBB_HEADERS oneapi/tbb/parallel_for.h REQUIRED)
  find_library(REAMP_TBB_LIBRARY libtbb.so.12 REQUIRED)
endif()
