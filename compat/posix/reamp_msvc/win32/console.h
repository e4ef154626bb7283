// The console, by a terminal's escape sequences. Output that is redirected gets none.
#pragma once

#include <reamp_msvc/win32/types.h>

typedef struct _COORD {
  SHORT X, Y;
} COORD, *PCOORD;

typedef struct _SMALL_RECT {
  SHORT Left, Top, Right, Bottom;
} SMALL_RECT;

typedef struct _CONSOLE_SCREEN_BUFFER_INFO {
  COORD dwSize, dwCursorPosition;
  WORD wAttributes;
  SMALL_RECT srWindow;
  COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO, *PCONSOLE_SCREEN_BUFFER_INFO;

typedef struct _CONSOLE_CURSOR_INFO {
  DWORD dwSize;
  BOOL bVisible;
} CONSOLE_CURSOR_INFO;

#define STD_INPUT_HANDLE ((DWORD) - 10)
#define STD_OUTPUT_HANDLE ((DWORD) - 11)
#define STD_ERROR_HANDLE ((DWORD) - 12)
#define FOREGROUND_BLUE 0x1
#define FOREGROUND_GREEN 0x2
#define FOREGROUND_RED 0x4
#define FOREGROUND_INTENSITY 0x8
#define BACKGROUND_BLUE 0x10
#define BACKGROUND_GREEN 0x20
#define BACKGROUND_RED 0x40
#define BACKGROUND_INTENSITY 0x80

__REAMP_C HANDLE GetStdHandle(DWORD);
__REAMP_C BOOL SetConsoleTextAttribute(HANDLE, WORD);
__REAMP_C BOOL GetConsoleScreenBufferInfo(HANDLE, CONSOLE_SCREEN_BUFFER_INFO*);
__REAMP_C BOOL SetConsoleCursorPosition(HANDLE, COORD);
__REAMP_C BOOL GetConsoleCursorInfo(HANDLE, CONSOLE_CURSOR_INFO*);
__REAMP_C BOOL SetConsoleCursorInfo(HANDLE, const CONSOLE_CURSOR_INFO*);

// Literals are UTF-8 here whatever the file's code page, and so the console stays UTF-8 too.
__REAMP_C BOOL SetConsoleOutputCP(UINT);
__REAMP_ALIAS(SetConsoleCP, SetConsoleOutputCP, SetConsoleOutputCP);
__REAMP_C UINT GetConsoleOutputCP(void) __asm__("GetACP");
__REAMP_C UINT GetConsoleCP(void) __asm__("GetACP");

#define MB_OK 0
#define MB_OKCANCEL 1
#define MB_ABORTRETRYIGNORE 2
#define MB_YESNOCANCEL 3
#define MB_YESNO 4
#define MB_RETRYCANCEL 5
#define MB_ICONERROR 0x10
#define MB_ICONSTOP 0x10
#define MB_ICONHAND 0x10
#define MB_ICONQUESTION 0x20
#define MB_ICONWARNING 0x30
#define MB_ICONEXCLAMATION 0x30
#define MB_ICONINFORMATION 0x40
#define MB_ICONASTERISK 0x40
#define MB_DEFBUTTON1 0
#define MB_DEFBUTTON2 0x100
#define MB_DEFBUTTON3 0x200
#define MB_SYSTEMMODAL 0x1000
#define MB_TASKMODAL 0x2000
#define MB_TOPMOST 0x40000
#define IDOK 1
#define IDCANCEL 2
#define IDABORT 3
#define IDRETRY 4
#define IDIGNORE 5
#define IDYES 6
#define IDNO 7

// A message box goes to the standard error stream. A question is asked on the terminal. Without one, the
// default button answers.
#define __REAMP_CONSOLE_FUNCTIONS(Char, A)                                                                   \
  __REAMP_C BOOL SetConsoleTitle##A(const Char*);                                                            \
  __REAMP_C BOOL WriteConsole##A(HANDLE, const void*, DWORD, DWORD*, void*);                                 \
  __REAMP_C int MessageBox##A(HWND, const Char*, const Char*, UINT);

__REAMP_CONSOLE_FUNCTIONS(char, A)
__REAMP_CONSOLE_FUNCTIONS(wchar_t, W)

#define SetConsoleTitle __REAMP_AW(SetConsoleTitle)
#define WriteConsole __REAMP_AW(WriteConsole)
#define MessageBox __REAMP_AW(MessageBox)
