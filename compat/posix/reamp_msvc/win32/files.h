// Files and folders, whose names are taken as Windows takes them. Sharing modes lock nothing.
#pragma once

#include <reamp_msvc/win32/time.h>

#define GENERIC_READ 0x80000000
#define GENERIC_WRITE 0x40000000
#define FILE_APPEND_DATA 4
#define FILE_SHARE_READ 1
#define FILE_SHARE_WRITE 2
#define FILE_SHARE_DELETE 4
#define CREATE_NEW 1
#define CREATE_ALWAYS 2
#define OPEN_EXISTING 3
#define OPEN_ALWAYS 4
#define TRUNCATE_EXISTING 5
#define FILE_ATTRIBUTE_READONLY 0x1
#define FILE_ATTRIBUTE_HIDDEN 0x2
#define FILE_ATTRIBUTE_DIRECTORY 0x10
#define FILE_ATTRIBUTE_ARCHIVE 0x20
#define FILE_ATTRIBUTE_NORMAL 0x80
#define FILE_FLAG_SEQUENTIAL_SCAN 0x08000000
#define FILE_FLAG_RANDOM_ACCESS 0x10000000
#define INVALID_FILE_ATTRIBUTES 0xffffffff
#define INVALID_FILE_SIZE 0xffffffff
#define INVALID_SET_FILE_POINTER 0xffffffff
#define FILE_BEGIN 0
#define FILE_CURRENT 1
#define FILE_END 2

// Overlapped transfers are not covered, so this type stays incomplete.
typedef struct _OVERLAPPED OVERLAPPED, *LPOVERLAPPED;

__REAMP_C BOOL ReadFile(HANDLE, void*, DWORD, DWORD*, OVERLAPPED*);
__REAMP_C BOOL WriteFile(HANDLE, const void*, DWORD, DWORD*, OVERLAPPED*);
__REAMP_C BOOL FlushFileBuffers(HANDLE);
__REAMP_C DWORD GetFileSize(HANDLE, DWORD*);
__REAMP_C BOOL GetFileSizeEx(HANDLE, LARGE_INTEGER*);
__REAMP_C DWORD SetFilePointer(HANDLE, LONG, LONG*, DWORD);
__REAMP_C BOOL SetFilePointerEx(HANDLE, LARGE_INTEGER, LARGE_INTEGER*, DWORD);
__REAMP_C BOOL FindClose(HANDLE) __asm__("CloseHandle");

#define __REAMP_FILE_FUNCTIONS(Char, A)                                                                      \
  typedef struct _WIN32_FIND_DATA##A {                                                                       \
    DWORD dwFileAttributes;                                                                                  \
    FILETIME ftCreationTime, ftLastAccessTime, ftLastWriteTime;                                              \
    DWORD nFileSizeHigh, nFileSizeLow;                                                                       \
    Char cFileName[MAX_PATH];                                                                                \
  } WIN32_FIND_DATA##A;                                                                                      \
  __REAMP_C HANDLE FindFirstFile##A(const Char*, WIN32_FIND_DATA##A*);                                       \
  __REAMP_C BOOL FindNextFile##A(HANDLE, WIN32_FIND_DATA##A*);                                               \
  __REAMP_C HANDLE CreateFile##A(const Char*, DWORD, DWORD, SECURITY_ATTRIBUTES*, DWORD, DWORD, HANDLE);     \
  __REAMP_C BOOL DeleteFile##A(const Char*);                                                                 \
  __REAMP_C BOOL CopyFile##A(const Char*, const Char*, BOOL);                                                \
  __REAMP_C BOOL MoveFile##A(const Char*, const Char*);                                                      \
  __REAMP_C DWORD GetFileAttributes##A(const Char*);                                                         \
  __REAMP_C BOOL CreateDirectory##A(const Char*, SECURITY_ATTRIBUTES*);                                      \
  __REAMP_C BOOL RemoveDirectory##A(const Char*);                                                            \
  __REAMP_C BOOL SetCurrentDirectory##A(const Char*);                                                        \
  __REAMP_C DWORD GetCurrentDirectory##A(DWORD, Char*);                                                      \
  __REAMP_C DWORD GetTempPath##A(DWORD, Char*);                                                              \
  __REAMP_C DWORD GetFullPathName##A(const Char*, DWORD, Char*, Char**);

__REAMP_FILE_FUNCTIONS(char, A)
__REAMP_FILE_FUNCTIONS(wchar_t, W)

#define WIN32_FIND_DATA __REAMP_AW(WIN32_FIND_DATA)
#define FindFirstFile __REAMP_AW(FindFirstFile)
#define FindNextFile __REAMP_AW(FindNextFile)
#define CreateFile __REAMP_AW(CreateFile)
#define DeleteFile __REAMP_AW(DeleteFile)
#define CopyFile __REAMP_AW(CopyFile)
#define MoveFile __REAMP_AW(MoveFile)
#define GetFileAttributes __REAMP_AW(GetFileAttributes)
#define CreateDirectory __REAMP_AW(CreateDirectory)
#define RemoveDirectory __REAMP_AW(RemoveDirectory)
#define SetCurrentDirectory __REAMP_AW(SetCurrentDirectory)
#define GetCurrentDirectory __REAMP_AW(GetCurrentDirectory)
#define GetTempPath __REAMP_AW(GetTempPath)
#define GetFullPathName __REAMP_AW(GetFullPathName)
