// Visual C++ drops the surplus arguments of a macro, so programs pass a text after the condition.
#include_next <assert.h>

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(condition, ...)                                                                               \
  ((condition) ? (void)0 : __assert_fail(#condition, __FILE__, __LINE__, __func__))
#endif
