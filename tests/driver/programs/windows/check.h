// These programs print the line of each check that fails, and then "done".
#pragma once

#include <stdio.h>

#define CHECK(...) ((__VA_ARGS__) ? 0 : printf("line %d\n", __LINE__))

#define CHECK_THROWS(Error, ...)                                                                             \
  try {                                                                                                      \
    __VA_ARGS__;                                                                                             \
    CHECK(false);                                                                                            \
  } catch (const Error&) {                                                                                   \
  }
