# Kernels are optimised at any level, and the host's code runs too briefly to repay it.
reamp_add_amp_test(graphics OPTIONS -std=c++17 -O0
  SOURCES copies_test.cpp sampling_test.cpp texels_test.cpp vectors_test.cpp)

foreach(standard c++11 c++23)
  add_test(NAME graphics.${standard}
           COMMAND reamp++ -std=${standard} -fsyntax-only ${REAMP_WARNINGS} -pedantic
                   -I "${PROJECT_SOURCE_DIR}/include" --no-system-header-prefix=amp
                   --no-system-header-prefix=reamp/ "${CMAKE_CURRENT_SOURCE_DIR}/portable.cpp")
endforeach()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(name refused refused_captures)
  add_test(NAME graphics.${name}
           COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tests/library/check_refusals.py"
                   $<TARGET_FILE:reamp++> "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp")
endforeach()
