// libstdc++ would take min and max from <windows.h>, and put its own printf in the place of Microsoft's.
#pragma once

#pragma push_macro("NOMINMAX")
#pragma push_macro("__USE_MINGW_ANSI_STDIO")
#include_next <bits/os_defines.h>
#pragma pop_macro("__USE_MINGW_ANSI_STDIO")
#pragma pop_macro("NOMINMAX")
