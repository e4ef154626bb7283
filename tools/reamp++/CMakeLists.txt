add_executable(reamp++ main.cpp)
target_link_libraries(reamp++ PRIVATE reamp_driver)
