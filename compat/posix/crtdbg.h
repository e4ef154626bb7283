// There is no debug heap, so its functions do what they do in Visual C++'s release builds.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#ifdef _DEBUG
#define _ASSERT(condition)                                                                                   \
  ((condition)                                                                                               \
       ? (void)0                                                                                             \
       : (fprintf(stderr, "%s:%d: assertion failed: %s\n", __FILE__, __LINE__, #condition), abort()))
#else
#define _ASSERT(condition) ((void)0)
#endif
#define _ASSERTE _ASSERT
#define _ASSERT_EXPR(condition, text) _ASSERT(condition)

#define _CrtSetDbgFlag(flags) ((int)0)
#define _CrtSetBreakAlloc(number) ((long)0)
#define _CrtSetReportMode(kind, mode) ((int)0)
#define _CrtSetReportFile(kind, file) ((void*)0)
#define _CrtDumpMemoryLeaks() ((int)0)
#define _CrtCheckMemory() ((int)1)
