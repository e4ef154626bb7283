// The C library as Visual C++'s <string> brings it along.
#pragma once

#include <cerrno>
#include <cfloat>
#include <climits>
#include <cmath>
#include <crtdbg.h>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <exception>
#include <stdlib.h>
