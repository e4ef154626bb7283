// What reamp++ keeps precompiled in its cache.
#include <amp.h>
