#pragma once

#include <reamp_msvc/win32/types.h>
