// The functions of <stdlib.h> that behave otherwise on Windows.
#pragma once

#pragma redefine_extname rand __reamp_rand
#pragma redefine_extname srand __reamp_srand
#pragma redefine_extname system __reamp_system
#pragma redefine_extname mbstowcs __reamp_mbstowcs
#pragma redefine_extname wcstombs __reamp_wcstombs
