// <io.h> and <direct.h>.
#pragma once

#include <reamp_msvc/crt/base.h>

#define _O_TEXT 0x4000
#define _O_BINARY 0x8000
#define _O_WTEXT 0x10000
#define _O_U16TEXT 0x20000
#define _O_U8TEXT 0x40000

// Streams here take narrow and wide text in any mode, and add no carriage returns.
__REAMP_C int _setmode(int, int);
__REAMP_C int _umask(int);
__REAMP_C int _isatty(int) __asm__("isatty");
__REAMP_C long long _filelengthi64(int);
__REAMP_C long _filelength(int) __asm__("_filelengthi64");

#define __REAMP_FOLDER_FUNCTIONS(Char, w)                                                                    \
  __REAMP_C int _##w##access(const Char*, int);                                                              \
  __REAMP_C int _##w##chmod(const Char*, int);                                                               \
  __REAMP_C int _##w##mkdir(const Char*);                                                                    \
  __REAMP_C int _##w##rmdir(const Char*);                                                                    \
  __REAMP_C int _##w##chdir(const Char*);                                                                    \
  __REAMP_C Char* _##w##getcwd(Char*, int);

__REAMP_FOLDER_FUNCTIONS(char, )
__REAMP_FOLDER_FUNCTIONS(wchar_t, w)
