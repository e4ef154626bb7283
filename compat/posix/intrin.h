// Clang knows many of Visual C++'s intrinsics by itself. These are the other common ones.
#pragma once

#include <reamp_msvc/win32/interlocked.h>

#define _ReadWriteBarrier() __atomic_signal_fence(__ATOMIC_SEQ_CST)

// Macros, since programs pass a long as well as a DWORD.
#define __REAMP_BIT_SCAN(place, Word, word, position)                                                        \
  __extension__({                                                                                            \
    const unsigned long long __bits = (Word)(word);                                                          \
    if (__bits != 0)                                                                                         \
      *(place) = position;                                                                                   \
    (unsigned char)(__bits != 0);                                                                            \
  })
#define _BitScanForward(place, word) __REAMP_BIT_SCAN(place, unsigned, word, __builtin_ctzll(__bits))
#define _BitScanReverse(place, word) __REAMP_BIT_SCAN(place, unsigned, word, 63 - __builtin_clzll(__bits))
#define _BitScanForward64(place, word) __REAMP_BIT_SCAN(place, __UINT64_TYPE__, word, __builtin_ctzll(__bits))
#define _BitScanReverse64(place, word)                                                                       \
  __REAMP_BIT_SCAN(place, __UINT64_TYPE__, word, 63 - __builtin_clzll(__bits))

#ifdef __x86_64__
#include <x86intrin.h>

#define __cpuidex(words, leaf, part)                                                                         \
  __extension__({                                                                                            \
    int* const __words = (words);                                                                            \
    __asm__ volatile("cpuid"                                                                                 \
                     : "=a"(__words[0]), "=b"(__words[1]), "=c"(__words[2]), "=d"(__words[3])                \
                     : "a"((int)(leaf)), "c"((int)(part)));                                                  \
  })
#define __cpuid(words, leaf) __cpuidex(words, leaf, 0)
#endif
