// For clangd only. It cannot hide min and max from the standard library, so that is read first.
#pragma once

#ifdef __cplusplus
#include <bits/stdc++.h>
#endif

#include_next <windows.h>
