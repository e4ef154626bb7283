#pragma once

#include <reamp_msvc/crt/base.h>

#define WINAPI
#define WINAPIV
#define APIENTRY
#define CALLBACK
#define UNALIGNED __unaligned
#define CONST const
#define VOID void
#define FORCEINLINE __forceinline
#define UNREFERENCED_PARAMETER(name) ((void)(name))
#define ARRAYSIZE(array) (sizeof(array) / sizeof((array)[0]))
#define MAX_PATH 260
#define MAXWORD 0xffff
#define MAXDWORD 0xffffffff
#define MAXLONG 0x7fffffff
#ifndef TRUE
#define FALSE 0
#define TRUE 1
#endif

typedef int BOOL, *PBOOL, *LPBOOL, INT, *PINT, *LPINT, LONG, *PLONG, *LPLONG, INT32, LONG32, HRESULT;
typedef unsigned UINT, *PUINT, DWORD, *PDWORD, *LPDWORD, ULONG, *PULONG, UINT32, ULONG32, DWORD32, COLORREF;
typedef unsigned char BYTE, *PBYTE, *LPBYTE, UCHAR, *PUCHAR, BOOLEAN, UINT8;
typedef signed char INT8;
typedef short SHORT, INT16;
typedef unsigned short WORD, *PWORD, *LPWORD, USHORT, UINT16;
typedef long long LONGLONG, INT64, LONG64;
typedef unsigned long long ULONGLONG, UINT64, ULONG64, DWORD64, DWORDLONG;
typedef intptr_t INT_PTR, LONG_PTR, SSIZE_T;
typedef size_t UINT_PTR, ULONG_PTR, DWORD_PTR, *PDWORD_PTR, SIZE_T;
typedef float FLOAT;
typedef double DOUBLE;
typedef void *PVOID, *LPVOID, *HANDLE, *HMODULE, *HINSTANCE, *HWND;
typedef const void* LPCVOID;
typedef char CHAR, *PCHAR, *PSTR, *LPSTR;
typedef const char *PCSTR, *LPCSTR;
typedef wchar_t WCHAR, *PWCHAR, *PWSTR, *LPWSTR;
typedef const wchar_t *PCWSTR, *LPCWSTR;

// A function with text in it has two forms, whose names end in A and W.
#ifdef UNICODE
typedef wchar_t __reamp_tchar;
#define __TEXT(text) L##text
#define __REAMP_AW(name) name##W
#else
typedef char __reamp_tchar;
#define __TEXT(text) text
#define __REAMP_AW(name) name##A
#endif
#define TEXT(text) __TEXT(text)

#ifndef _TCHAR_DEFINED
#define _TCHAR_DEFINED
typedef __reamp_tchar TCHAR;
#endif
typedef __reamp_tchar *PTSTR, *LPTSTR;
typedef const __reamp_tchar *PCTSTR, *LPCTSTR;

#define __REAMP_LARGE(name, High, Whole)                                                                     \
  typedef union _##name {                                                                                    \
    __extension__ struct {                                                                                   \
      DWORD LowPart;                                                                                         \
      High HighPart;                                                                                         \
    };                                                                                                       \
    struct {                                                                                                 \
      DWORD LowPart;                                                                                         \
      High HighPart;                                                                                         \
    } u;                                                                                                     \
    Whole QuadPart;                                                                                          \
  } name, *P##name

__REAMP_LARGE(LARGE_INTEGER, LONG, LONGLONG);
__REAMP_LARGE(ULARGE_INTEGER, DWORD, ULONGLONG);

typedef struct tagPOINT {
  LONG x, y;
} POINT;

typedef struct tagSIZE {
  LONG cx, cy;
} SIZE;

typedef struct tagRECT {
  LONG left, top, right, bottom;
} RECT;

typedef struct _SECURITY_ATTRIBUTES {
  DWORD nLength;
  LPVOID lpSecurityDescriptor;
  BOOL bInheritHandle;
} SECURITY_ATTRIBUTES, *LPSECURITY_ATTRIBUTES;

#define INVALID_HANDLE_VALUE ((HANDLE)(LONG_PTR) - 1)

#define LOBYTE(word) ((BYTE)(word))
#define HIBYTE(word) ((BYTE)((word) >> 8))
#define LOWORD(value) ((WORD)(value))
#define HIWORD(value) ((WORD)((value) >> 16))
#define MAKEWORD(low, high) ((WORD)((BYTE)(low) | (BYTE)(high) << 8))
#define MAKELONG(low, high) ((LONG)((WORD)(low) | (DWORD)(WORD)(high) << 16))

#define ZeroMemory(address, size) __builtin_memset((address), 0, (size))
#define SecureZeroMemory explicit_bzero
#define FillMemory(address, size, byte) __builtin_memset((address), (byte), (size))
#define CopyMemory __builtin_memcpy
#define MoveMemory __builtin_memmove
