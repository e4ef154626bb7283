// MinGW defines these two for C only. reamp++ hides them from system headers.
#include_next <windows.h>

#if !defined(NOMINMAX) && !defined(__REAMP_HAS_MIN_AND_MAX)
#define __REAMP_HAS_MIN_AND_MAX
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif
