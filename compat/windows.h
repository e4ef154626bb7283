// The part of Win32 that console programs use for types, results and time. Integers have Windows' widths.
#pragma once

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <time.h>

typedef int BOOL;
typedef int INT;
typedef unsigned UINT;
typedef uint8_t BYTE;
typedef uint16_t WORD;
typedef uint32_t DWORD;
typedef int32_t LONG;
typedef uint32_t ULONG;
typedef long long LONGLONG;
typedef unsigned long long ULONGLONG;
typedef int HRESULT;

typedef union _LARGE_INTEGER {
  struct {
    DWORD LowPart;
    LONG HighPart;
  };
  LONGLONG QuadPart;
} LARGE_INTEGER;

#ifndef TRUE
#define FALSE 0
#define TRUE 1
#endif

#define S_OK ((HRESULT)0)
#define S_FALSE ((HRESULT)1)
#define E_NOTIMPL ((HRESULT)0x80004001)
#define E_FAIL ((HRESULT)0x80004005)
#define E_OUTOFMEMORY ((HRESULT)0x8007000E)
#define E_INVALIDARG ((HRESULT)0x80070057)
#define SUCCEEDED(result) ((HRESULT)(result) >= 0)
#define FAILED(result) ((HRESULT)(result) < 0)

#define WINAPI
#define UNREFERENCED_PARAMETER(name) ((void)(name))
#define ZeroMemory(address, size) memset((address), 0, (size))

static inline BOOL QueryPerformanceFrequency(LARGE_INTEGER* frequency) {
  frequency->QuadPart = 1000000000;
  return TRUE;
}

static inline BOOL QueryPerformanceCounter(LARGE_INTEGER* count) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  count->QuadPart = now.tv_sec * 1000000000LL + now.tv_nsec;
  return TRUE;
}

static inline ULONGLONG GetTickCount64(void) {
  LARGE_INTEGER count;
  QueryPerformanceCounter(&count);
  return (ULONGLONG)count.QuadPart / 1000000;
}

static inline DWORD GetTickCount(void) {
  return (DWORD)GetTickCount64();
}

static inline void Sleep(DWORD milliseconds) {
  struct timespec left = {(time_t)(milliseconds / 1000), (long)(milliseconds % 1000) * 1000000};
  while (nanosleep(&left, &left) != 0 && errno == EINTR) {
  }
}

// Macros, since programs pass `long` as well as LONG, and here the two differ in width.
#define InterlockedExchange(target, value) __atomic_exchange_n((target), (value), __ATOMIC_SEQ_CST)
#define InterlockedExchangeAdd(target, value) __atomic_fetch_add((target), (value), __ATOMIC_SEQ_CST)
#define InterlockedIncrement(target) __atomic_add_fetch((target), 1, __ATOMIC_SEQ_CST)
#define InterlockedDecrement(target) __atomic_sub_fetch((target), 1, __ATOMIC_SEQ_CST)
#define InterlockedCompareExchange(target, value, expected)                                                  \
  __sync_val_compare_and_swap((target), (expected), (value))

// reamp++ hides these two from system headers.
#ifndef NOMINMAX
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif
