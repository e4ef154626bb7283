#pragma once

#include_next <string.h>

#include <wchar.h>
