// For clangd only. reamp++ tells the C library's index() from AMP's index<N> by itself.
#pragma once

#define index __reamp_c_index
#include_next <strings.h>
#undef index
