// Only its clock.
#pragma once

#include <windows.h>
