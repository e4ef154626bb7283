// The default code page is UTF-8, and a wide character has 32 bits.
#pragma once

#include <reamp_msvc/win32/types.h>

#define CP_ACP 0
#define CP_OEMCP 1
#define CP_THREAD_ACP 3
#define CP_UTF8 65001
#define MB_PRECOMPOSED 1
#define MB_ERR_INVALID_CHARS 8

__REAMP_C int MultiByteToWideChar(UINT, DWORD, const char*, int, wchar_t*, int);
__REAMP_C int WideCharToMultiByte(UINT, DWORD, const wchar_t*, int, char*, int, const char*, BOOL*);
__REAMP_C UINT GetACP(void);
__REAMP_C int wsprintfA(char*, const char*, ...) __asm__("_sprintf");
__REAMP_C int wsprintfW(wchar_t*, const wchar_t*, ...) __asm__("_swprintf");

#define lstrlenA (int)strlen
#define lstrlenW (int)wcslen
#define lstrcpyA strcpy
#define lstrcpyW wcscpy
#define lstrcatA strcat
#define lstrcatW wcscat
#define lstrcmpA strcmp
#define lstrcmpW wcscmp
#define lstrcmpiA _stricmp
#define lstrcmpiW _wcsicmp

#define wsprintf __REAMP_AW(wsprintf)
#define lstrlen __REAMP_AW(lstrlen)
#define lstrcpy __REAMP_AW(lstrcpy)
#define lstrcat __REAMP_AW(lstrcat)
#define lstrcmp __REAMP_AW(lstrcmp)
#define lstrcmpi __REAMP_AW(lstrcmpi)
