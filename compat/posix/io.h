#pragma once

#include <reamp_msvc/crt/folders.h>
#include <stdio.h>

__REAMP_C int access(const char*, int) __asm__("_access");
