// The part of Win32 that console programs use. Integers have Windows' widths.
#pragma once

#include <ctype.h>
#include <reamp_msvc/win32/bitmap.h>
#include <reamp_msvc/win32/console.h>
#include <reamp_msvc/win32/files.h>
#include <reamp_msvc/win32/interlocked.h>
#include <reamp_msvc/win32/modules.h>
#include <reamp_msvc/win32/system.h>
#include <reamp_msvc/win32/text.h>
#include <reamp_msvc/win32/threads.h>
#include <reamp_msvc/win32/time.h>
#include <sdkddkver.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// reamp++ hides these two from system headers.
#ifndef NOMINMAX
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif
