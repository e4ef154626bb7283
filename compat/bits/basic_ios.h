// Until 2013, a stream converted to a pointer, so `bool read = file;` and `cin == false` compiled.
#pragma once

// clang-format off
#define __REAMP_MEMBERS_OF_basic_ios                                                                         \
public:                                                                                                      \
  __attribute__((exclude_from_explicit_instantiation)) operator const void*() const {                        \
    return this->fail() ? nullptr : this;                                                                    \
  }
// clang-format on

#include_next <bits/basic_ios.h>
