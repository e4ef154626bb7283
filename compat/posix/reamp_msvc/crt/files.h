// Microsoft's additions to the files of <stdio.h>. Names are taken as Windows takes them.
#pragma once

#include <bits/types/FILE.h>
#include <reamp_msvc/crt/base.h>

__REAMP_C errno_t fopen_s(FILE**, const char*, const char*);
__REAMP_C errno_t freopen_s(FILE**, const char*, const char*, FILE*);
__REAMP_C FILE* _wfopen(const wchar_t*, const wchar_t*);
__REAMP_C errno_t _wfopen_s(FILE**, const wchar_t*, const wchar_t*);
__REAMP_C size_t fread_s(void*, size_t, size_t, size_t, FILE*);
__REAMP_C char* gets_s(char*, size_t);
__REAMP_C wchar_t* _getws_s(wchar_t*, size_t);
__REAMP_C int _putws(const wchar_t*);
__REAMP_C int _wremove(const wchar_t*);
__REAMP_C int _wrename(const wchar_t*, const wchar_t*);
__REAMP_C int _flushall(void);
__REAMP_C int _unlink(const char*) __asm__("__reamp_remove");
__REAMP_C int _fseeki64(FILE*, long long, int) __asm__("fseeko");
__REAMP_C long long _ftelli64(FILE*) __asm__("ftello");
__REAMP_C int _fileno(FILE*) __asm__("fileno");
__REAMP_C FILE* _popen(const char*, const char*) __asm__("popen");
__REAMP_C int _pclose(FILE*) __asm__("pclose");
__REAMP_ARRAY_OVERLOAD(gets_s)
__REAMP_ARRAY_OVERLOAD(_getws_s)
