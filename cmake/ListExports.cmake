# A script that writes reamp.def with the functions of the C API in LIBRARY, as NM lists them.
execute_process(COMMAND "${NM}" --defined-only --extern-only "${LIBRARY}" OUTPUT_VARIABLE symbols
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " T reamp_[A-Za-z0-9_]+" functions "${symbols}")
list(TRANSFORM functions REPLACE " T " "")
list(JOIN functions "\n" lines)
file(WRITE reamp.def "EXPORTS\n${lines}\n")
