/* A kernel's assertion calls glibc's function, so the host gets one of that name. */
#include_next <assert.h>

#ifndef REAMP_MINGW_ASSERT_H
#define REAMP_MINGW_ASSERT_H
static __inline__ void __assert_fail(const char* condition, const char* file, unsigned line,
                                     const char* function) {
  (void)function;
  _assert(condition, file, line);
}
#endif

#if defined(__CUDACC__) && !defined(NDEBUG)
#undef assert
#define assert(condition) ((condition) ? (void)0 : __assert_fail(#condition, __FILE__, __LINE__, __func__))
#endif
