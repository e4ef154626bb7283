get_filename_component(Reamp_PREFIX "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(Reamp_PREFIX "${Reamp_PREFIX}/../../.." ABSOLUTE)
include("${CMAKE_CURRENT_LIST_DIR}/ReampTargets.cmake")
