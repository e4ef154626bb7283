#pragma once

#include_next <sys/stat.h>

#include <reamp_msvc/crt/file_status.h>
