#pragma once

#include_next <fcntl.h>

#include <reamp_msvc/crt/folders.h>
