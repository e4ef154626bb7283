// The machine, its memory, and this process.
#pragma once

#include <reamp_msvc/win32/errors.h>

typedef struct _SYSTEM_INFO {
  WORD wProcessorArchitecture, wReserved;
  DWORD dwPageSize;
  DWORD_PTR dwActiveProcessorMask;
  DWORD dwNumberOfProcessors, dwAllocationGranularity;
} SYSTEM_INFO, *LPSYSTEM_INFO;

typedef struct _MEMORYSTATUSEX {
  DWORD dwLength, dwMemoryLoad;
  DWORDLONG ullTotalPhys, ullAvailPhys, ullTotalPageFile, ullAvailPageFile;
} MEMORYSTATUSEX, *LPMEMORYSTATUSEX;

typedef enum _LOGICAL_PROCESSOR_RELATIONSHIP {
  RelationProcessorCore,
  RelationNumaNode,
  RelationCache,
  RelationProcessorPackage
} LOGICAL_PROCESSOR_RELATIONSHIP;

typedef enum _PROCESSOR_CACHE_TYPE {
  CacheUnified,
  CacheInstruction,
  CacheData,
  CacheTrace
} PROCESSOR_CACHE_TYPE;

typedef struct _CACHE_DESCRIPTOR {
  BYTE Level, Associativity;
  WORD LineSize;
  DWORD Size;
  PROCESSOR_CACHE_TYPE Type;
} CACHE_DESCRIPTOR, *PCACHE_DESCRIPTOR;

typedef struct _SYSTEM_LOGICAL_PROCESSOR_INFORMATION {
  ULONG_PTR ProcessorMask;
  LOGICAL_PROCESSOR_RELATIONSHIP Relationship;
  __extension__ union {
    ULONGLONG Reserved[2];
    struct {
      BYTE Flags;
    } ProcessorCore;
    struct {
      DWORD NodeNumber;
    } NumaNode;
    CACHE_DESCRIPTOR Cache;
  };
} SYSTEM_LOGICAL_PROCESSOR_INFORMATION, *PSYSTEM_LOGICAL_PROCESSOR_INFORMATION;

#define LTP_PC_SMT 1
#define PROCESSOR_ARCHITECTURE_INTEL 0
#define PROCESSOR_ARCHITECTURE_AMD64 9
#define PROCESSOR_ARCHITECTURE_ARM64 12
#define ALL_PROCESSOR_GROUPS 0xffff
#define HEAP_ZERO_MEMORY 8

__REAMP_C void GetSystemInfo(SYSTEM_INFO*);
__REAMP_ALIAS(GetNativeSystemInfo, GetSystemInfo, GetSystemInfo);
__REAMP_C BOOL GetLogicalProcessorInformation(SYSTEM_LOGICAL_PROCESSOR_INFORMATION*, DWORD*);
__REAMP_C DWORD GetActiveProcessorCount(WORD);
__REAMP_C DWORD GetCurrentProcessorNumber(void) __asm__("sched_getcpu");
__REAMP_C BOOL GlobalMemoryStatusEx(MEMORYSTATUSEX*);
__REAMP_C HANDLE GetCurrentProcess(void);
__REAMP_C DWORD GetCurrentProcessId(void) __asm__("getpid");
__REAMP_C __attribute__((noreturn)) void ExitProcess(int) __asm__("exit");
__REAMP_C BOOL IsDebuggerPresent(void);
#define DebugBreak __builtin_debugtrap

__REAMP_ALIAS(GetProcessHeap, GetCurrentProcess, GetCurrentProcess);
__REAMP_C void* HeapAlloc(HANDLE, DWORD, SIZE_T);
__REAMP_C BOOL HeapFree(HANDLE, DWORD, void*);

#define __REAMP_SYSTEM_FUNCTIONS(Char, A)                                                                    \
  __REAMP_C void OutputDebugString##A(const Char*);                                                          \
  __REAMP_C DWORD GetEnvironmentVariable##A(const Char*, Char*, DWORD);                                      \
  __REAMP_C BOOL SetEnvironmentVariable##A(const Char*, const Char*);                                        \
  __REAMP_C DWORD GetModuleFileName##A(HMODULE, Char*, DWORD);                                               \
  __REAMP_C BOOL GetComputerName##A(Char*, DWORD*);

__REAMP_SYSTEM_FUNCTIONS(char, A)
__REAMP_SYSTEM_FUNCTIONS(wchar_t, W)

#define OutputDebugString __REAMP_AW(OutputDebugString)
#define GetEnvironmentVariable __REAMP_AW(GetEnvironmentVariable)
#define SetEnvironmentVariable __REAMP_AW(SetEnvironmentVariable)
#define GetModuleFileName __REAMP_AW(GetModuleFileName)
#define GetComputerName __REAMP_AW(GetComputerName)
