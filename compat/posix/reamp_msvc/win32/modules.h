// Libraries that are loaded by name. For NAME.dll, that is libNAME.so, beside the program or on the system's
// path.
#pragma once

#include <reamp_msvc/win32/errors.h>

#define DLL_PROCESS_DETACH 0
#define DLL_PROCESS_ATTACH 1
#define DLL_THREAD_ATTACH 2
#define DLL_THREAD_DETACH 3
#define ERROR_MOD_NOT_FOUND 126
#define ERROR_PROC_NOT_FOUND 127

typedef INT_PTR (*FARPROC)(void);

__REAMP_C HMODULE LoadLibraryA(const char*);
__REAMP_C HMODULE LoadLibraryW(const wchar_t*);
__REAMP_C HMODULE GetModuleHandleA(const char*);
__REAMP_C HMODULE GetModuleHandleW(const wchar_t*);
__REAMP_C FARPROC GetProcAddress(HMODULE, const char*);
__REAMP_C BOOL FreeLibrary(HMODULE);

#define LoadLibrary __REAMP_AW(LoadLibrary)
#define GetModuleHandle __REAMP_AW(GetModuleHandle)
