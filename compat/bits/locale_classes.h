// A locale also takes Windows' names, such as "Russian" or ".936". They all give UTF-8, or on Windows "C".
#pragma once

#include <bits/localefwd.h>

namespace std {
locale __reamp_named_locale(const char* __name);
}

// reamp++ adds this to the library's class, where the attribute has it win over the library's constructor.
// clang-format off
#define __REAMP_MEMBERS_OF_locale                                                                            \
public:                                                                                                      \
  explicit locale(const char* __name) __attribute__((enable_if(true, "")))                                   \
      : locale(__reamp_named_locale(__name)) {}
// clang-format on

#include_next <bits/locale_classes.h>
