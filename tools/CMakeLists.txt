add_subdirectory(reamp)
add_subdirectory(reamp++)
