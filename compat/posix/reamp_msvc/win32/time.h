#pragma once

#include <reamp_msvc/win32/types.h>

// In units of 100 ns. A date counts from the year 1601.
typedef struct _FILETIME {
  DWORD dwLowDateTime, dwHighDateTime;
} FILETIME, *PFILETIME, *LPFILETIME;

typedef struct _SYSTEMTIME {
  WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds;
} SYSTEMTIME, *PSYSTEMTIME, *LPSYSTEMTIME;

__REAMP_C BOOL QueryPerformanceFrequency(LARGE_INTEGER*);
__REAMP_C BOOL QueryPerformanceCounter(LARGE_INTEGER*);
__REAMP_C ULONGLONG GetTickCount64(void);
__REAMP_C DWORD GetTickCount(void);
__REAMP_ALIAS(timeGetTime, GetTickCount, GetTickCount);
__REAMP_C void Sleep(DWORD);
__REAMP_C void GetSystemTime(SYSTEMTIME*);
__REAMP_C void GetLocalTime(SYSTEMTIME*);
__REAMP_C void GetSystemTimeAsFileTime(FILETIME*);
__REAMP_ALIAS(GetSystemTimePreciseAsFileTime, GetSystemTimeAsFileTime, GetSystemTimeAsFileTime);
__REAMP_C BOOL FileTimeToSystemTime(const FILETIME*, SYSTEMTIME*);
__REAMP_C BOOL GetProcessTimes(HANDLE, FILETIME*, FILETIME*, FILETIME*, FILETIME*);

// The clock here is always finer than what these can ask for.
#define TIMERR_NOERROR 0
__REAMP_C UINT timeBeginPeriod(UINT);
__REAMP_ALIAS(timeEndPeriod, timeBeginPeriod, timeBeginPeriod);
