// Threads and their synchronisation, within one process.
#pragma once

#include <reamp_msvc/win32/types.h>

#define INFINITE 0xffffffff
#define WAIT_OBJECT_0 0
#define WAIT_ABANDONED 0x80
#define WAIT_TIMEOUT 258
#define WAIT_FAILED 0xffffffff
#define STILL_ACTIVE 259
#define CREATE_SUSPENDED 4

typedef DWORD (*LPTHREAD_START_ROUTINE)(void*);

__REAMP_C BOOL CloseHandle(HANDLE);
__REAMP_C DWORD WaitForSingleObject(HANDLE, DWORD);
__REAMP_C DWORD WaitForMultipleObjects(DWORD, const HANDLE*, BOOL, DWORD);

__REAMP_C HANDLE CreateThread(SECURITY_ATTRIBUTES*, SIZE_T, LPTHREAD_START_ROUTINE, void*, DWORD, DWORD*);
__REAMP_C DWORD ResumeThread(HANDLE);
__REAMP_C __attribute__((noreturn)) void ExitThread(DWORD);
__REAMP_C BOOL GetExitCodeThread(HANDLE, DWORD*);
__REAMP_C HANDLE GetCurrentThread(void);
__REAMP_C DWORD GetCurrentThreadId(void) __asm__("gettid");
__REAMP_C BOOL SwitchToThread(void);
#define YieldProcessor SwitchToThread

// Priorities and affinities are accepted and not applied. Here new threads would inherit them, and kernels
// would end up on one core.
#define THREAD_PRIORITY_IDLE (-15)
#define THREAD_PRIORITY_LOWEST (-2)
#define THREAD_PRIORITY_BELOW_NORMAL (-1)
#define THREAD_PRIORITY_NORMAL 0
#define THREAD_PRIORITY_ABOVE_NORMAL 1
#define THREAD_PRIORITY_HIGHEST 2
#define THREAD_PRIORITY_TIME_CRITICAL 15
#define NORMAL_PRIORITY_CLASS 0x20
#define IDLE_PRIORITY_CLASS 0x40
#define HIGH_PRIORITY_CLASS 0x80
#define REALTIME_PRIORITY_CLASS 0x100
#define BELOW_NORMAL_PRIORITY_CLASS 0x4000
#define ABOVE_NORMAL_PRIORITY_CLASS 0x8000
__REAMP_C BOOL SetThreadPriority(HANDLE, int);
__REAMP_ALIAS(SetPriorityClass, SetThreadPriority, SetThreadPriority);
__REAMP_C DWORD_PTR SetThreadAffinityMask(HANDLE, DWORD_PTR);
__REAMP_C BOOL GetProcessAffinityMask(HANDLE, DWORD_PTR*, DWORD_PTR*);

#define __REAMP_SIGNAL_FUNCTIONS(Char, A)                                                                    \
  __REAMP_C HANDLE CreateEvent##A(SECURITY_ATTRIBUTES*, BOOL, BOOL, const Char*);                            \
  __REAMP_C HANDLE CreateMutex##A(SECURITY_ATTRIBUTES*, BOOL, const Char*);                                  \
  __REAMP_C HANDLE CreateSemaphore##A(SECURITY_ATTRIBUTES*, LONG, LONG, const Char*);

__REAMP_SIGNAL_FUNCTIONS(char, A)
__REAMP_SIGNAL_FUNCTIONS(wchar_t, W)
__REAMP_C BOOL SetEvent(HANDLE);
__REAMP_C BOOL ResetEvent(HANDLE);
__REAMP_C BOOL ReleaseMutex(HANDLE);
__REAMP_C BOOL ReleaseSemaphore(HANDLE, LONG, LONG*);

#define CreateEvent __REAMP_AW(CreateEvent)
#define CreateMutex __REAMP_AW(CreateMutex)
#define CreateSemaphore __REAMP_AW(CreateSemaphore)

// Each has room for its counterpart in POSIX threads.
typedef struct {
  long long __state[8];
} CRITICAL_SECTION, *LPCRITICAL_SECTION, SRWLOCK, *PSRWLOCK, CONDITION_VARIABLE, *PCONDITION_VARIABLE;

#define SRWLOCK_INIT {{0}}
#define CONDITION_VARIABLE_INIT {{0}}

__REAMP_C void InitializeCriticalSection(CRITICAL_SECTION*);
__REAMP_C BOOL InitializeCriticalSectionAndSpinCount(CRITICAL_SECTION*, DWORD);
__REAMP_C void EnterCriticalSection(CRITICAL_SECTION*);
__REAMP_C BOOL TryEnterCriticalSection(CRITICAL_SECTION*);
__REAMP_C void LeaveCriticalSection(CRITICAL_SECTION*);
__REAMP_C void DeleteCriticalSection(CRITICAL_SECTION*);
__REAMP_C void InitializeSRWLock(SRWLOCK*);
__REAMP_C void AcquireSRWLockExclusive(SRWLOCK*);
__REAMP_C void AcquireSRWLockShared(SRWLOCK*);
__REAMP_C void ReleaseSRWLockExclusive(SRWLOCK*);
__REAMP_ALIAS(ReleaseSRWLockShared, ReleaseSRWLockExclusive, ReleaseSRWLockExclusive);
__REAMP_ALIAS(InitializeConditionVariable, InitializeSRWLock, InitializeSRWLock);
__REAMP_C BOOL SleepConditionVariableCS(CONDITION_VARIABLE*, CRITICAL_SECTION*, DWORD);
__REAMP_C void WakeConditionVariable(CONDITION_VARIABLE*);
__REAMP_C void WakeAllConditionVariable(CONDITION_VARIABLE*);
