# The functions behind compat/. Each file is an object of its own, so a program takes only what it uses.
add_library(reamp_msvc STATIC crt/exception_texts.cpp)
if(WIN32)
  target_sources(reamp_msvc PRIVATE mingw/environment.cpp mingw/locales.cpp mingw/wide_window_main.cpp mingw/words.cpp)
else()
  target_sources(reamp_msvc PRIVATE
    crt/aligned_memory.cpp crt/calendar.cpp crt/environment.cpp crt/files.cpp crt/keyboard.cpp crt/printing.cpp
    crt/random.cpp crt/scanning.cpp crt/strings.cpp crt/utf8.cpp crt/wide_streams.cpp win32/modules.cpp)
  reamp_add_folder(reamp_msvc win32
    clocks.cpp code_pages.cpp console.cpp file_system.cpp handles.cpp locks.cpp processors.cpp system.cpp
    waiting.cpp)
  target_compile_options(reamp_msvc PRIVATE "-idirafter${PROJECT_SOURCE_DIR}/compat/posix")
endif()
if(REAMP_TBB_LIBRARY)
  target_sources(reamp_msvc PRIVATE ppl/on_tbb.cpp)
  target_include_directories(reamp_msvc SYSTEM PRIVATE "${REAMP_TBB_HEADERS}")
else()
  target_sources(reamp_msvc PRIVATE ppl/on_threads.cpp)
endif()
target_include_directories(reamp_msvc PRIVATE "${PROJECT_SOURCE_DIR}/src")
# Last in the search, compat/ hides none of the system's headers.
target_compile_options(reamp_msvc PRIVATE "-idirafter${PROJECT_SOURCE_DIR}/compat" -ffunction-sections)
# A program and its shared libraries then have one table of handles, and one state of rand.
set_target_properties(reamp_msvc PROPERTIES CXX_VISIBILITY_PRESET default)
add_dependencies(reamp reamp_msvc)
