#pragma once

#include <reamp_msvc/crt/redirect_scanf.h>

// These take Microsoft's formats and Windows' file names.
#pragma redefine_extname printf __reamp_printf
#pragma redefine_extname fprintf __reamp_fprintf
#pragma redefine_extname sprintf _sprintf
#pragma redefine_extname snprintf __reamp_snprintf
#pragma redefine_extname vfprintf __reamp_vfprintf
#pragma redefine_extname vsprintf _vsprintf
#pragma redefine_extname vsnprintf __reamp_vsnprintf
#pragma redefine_extname vprintf __reamp_vprintf
#pragma redefine_extname scanf __reamp_scanf
#pragma redefine_extname fscanf __reamp_fscanf
#pragma redefine_extname sscanf __reamp_sscanf
#pragma redefine_extname fopen __reamp_fopen
#pragma redefine_extname freopen __reamp_freopen
#pragma redefine_extname remove __reamp_remove
#pragma redefine_extname rename __reamp_rename

#include_next <stdio.h>

#include <reamp_msvc/crt/files.h>
#include <wchar.h>
