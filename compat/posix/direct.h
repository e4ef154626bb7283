#pragma once

#include <reamp_msvc/crt/folders.h>

#ifdef __cplusplus
extern "C++" inline int mkdir(const char* __name) {
  return _mkdir(__name);
}
#endif
