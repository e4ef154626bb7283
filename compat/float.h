#include_next <float.h>

#ifdef __cplusplus
#include <reamp_msvc/c_library.h>
#endif
