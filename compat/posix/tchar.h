// Names that mean the wide function under _UNICODE, and the narrow one otherwise.
#pragma once

#include <ctype.h>
#include <string.h>
#include <wctype.h>

#ifdef _UNICODE
typedef wchar_t _TCHAR;
typedef wint_t _TINT;
#define __T(text) L##text
#define __REAMP_T(narrow, wide) wide
#else
typedef char _TCHAR;
typedef int _TINT;
#define __T(text) text
#define __REAMP_T(narrow, wide) narrow
#endif

#ifndef _TCHAR_DEFINED
#define _TCHAR_DEFINED
typedef _TCHAR TCHAR;
#endif

#define _T(text) __T(text)
#define _TEXT(text) __T(text)
#define _TEOF __REAMP_T(EOF, WEOF)

#define _tmain __REAMP_T(main, wmain)
#define _tprintf __REAMP_T(printf, wprintf)
#define _tprintf_s __REAMP_T(printf_s, wprintf_s)
#define _ftprintf __REAMP_T(fprintf, fwprintf)
#define _ftprintf_s __REAMP_T(fprintf_s, fwprintf_s)
#define _vtprintf __REAMP_T(vprintf, vwprintf)
#define _vftprintf __REAMP_T(vfprintf, vfwprintf)
#define _stprintf __REAMP_T(sprintf, swprintf)
#define _stprintf_s __REAMP_T(sprintf_s, swprintf_s)
#define _vstprintf __REAMP_T(vsprintf, _vswprintf)
#define _vstprintf_s __REAMP_T(vsprintf_s, vswprintf_s)
#define _sntprintf __REAMP_T(_snprintf, _snwprintf)
#define _sntprintf_s __REAMP_T(_snprintf_s, _snwprintf_s)
#define _vsntprintf __REAMP_T(_vsnprintf, _vsnwprintf)
#define _vsntprintf_s __REAMP_T(_vsnprintf_s, _vsnwprintf_s)
#define _sctprintf __REAMP_T(_scprintf, _scwprintf)
#define _vsctprintf __REAMP_T(_vscprintf, _vscwprintf)
#define _tscanf __REAMP_T(scanf, wscanf)
#define _tscanf_s __REAMP_T(scanf_s, wscanf_s)
#define _ftscanf __REAMP_T(fscanf, fwscanf)
#define _ftscanf_s __REAMP_T(fscanf_s, fwscanf_s)
#define _stscanf __REAMP_T(sscanf, swscanf)
#define _stscanf_s __REAMP_T(sscanf_s, swscanf_s)
#define _putts __REAMP_T(puts, _putws)
#define _fputts __REAMP_T(fputs, fputws)
#define _fputtc __REAMP_T(fputc, fputwc)
#define _puttchar __REAMP_T(putchar, putwchar)
#define _fgetts __REAMP_T(fgets, fgetws)
#define _fgettc __REAMP_T(fgetc, fgetwc)
#define _gettchar __REAMP_T(getchar, getwchar)
#define _getts_s __REAMP_T(gets_s, _getws_s)
#define _gettch __REAMP_T(_getch, _getwch)
#define _tfopen __REAMP_T(fopen, _wfopen)
#define _tfopen_s __REAMP_T(fopen_s, _wfopen_s)
#define _tremove __REAMP_T(remove, _wremove)
#define _trename __REAMP_T(rename, _wrename)
#define _taccess __REAMP_T(_access, _waccess)
#define _tmkdir __REAMP_T(_mkdir, _wmkdir)
#define _trmdir __REAMP_T(_rmdir, _wrmdir)
#define _tchdir __REAMP_T(_chdir, _wchdir)
#define _tgetcwd __REAMP_T(_getcwd, _wgetcwd)
#define _tsystem __REAMP_T(system, _wsystem)
#define _tgetenv __REAMP_T(getenv, _wgetenv)
#define _tdupenv_s __REAMP_T(_dupenv_s, _wdupenv_s)
#define _ttoi __REAMP_T(atoi, _wtoi)
#define _tstoi __REAMP_T(atoi, _wtoi)
#define _ttol __REAMP_T(atol, _wtol)
#define _tstol __REAMP_T(atol, _wtol)
#define _ttoi64 __REAMP_T(_atoi64, _wtoi64)
#define _tstoi64 __REAMP_T(_atoi64, _wtoi64)
#define _ttof __REAMP_T(atof, _wtof)
#define _tstof __REAMP_T(atof, _wtof)
#define _itot __REAMP_T(_itoa, _itow)
#define _itot_s __REAMP_T(_itoa_s, _itow_s)
#define _ltot __REAMP_T(_ltoa, _ltow)
#define _ltot_s __REAMP_T(_ltoa_s, _ltow_s)
#define _totlower __REAMP_T(tolower, towlower)
#define _totupper __REAMP_T(toupper, towupper)
#define _tcslen __REAMP_T(strlen, wcslen)
#define _tcsnlen __REAMP_T(strnlen, wcsnlen)
#define _tcscpy __REAMP_T(strcpy, wcscpy)
#define _tcscpy_s __REAMP_T(strcpy_s, wcscpy_s)
#define _tcsncpy __REAMP_T(strncpy, wcsncpy)
#define _tcsncpy_s __REAMP_T(strncpy_s, wcsncpy_s)
#define _tcscat __REAMP_T(strcat, wcscat)
#define _tcscat_s __REAMP_T(strcat_s, wcscat_s)
#define _tcsncat __REAMP_T(strncat, wcsncat)
#define _tcsncat_s __REAMP_T(strncat_s, wcsncat_s)
#define _tcscmp __REAMP_T(strcmp, wcscmp)
#define _tcsncmp __REAMP_T(strncmp, wcsncmp)
#define _tcschr __REAMP_T(strchr, wcschr)
#define _tcsrchr __REAMP_T(strrchr, wcsrchr)
#define _tcsstr __REAMP_T(strstr, wcsstr)
#define _tcspbrk __REAMP_T(strpbrk, wcspbrk)
#define _tcsspn __REAMP_T(strspn, wcsspn)
#define _tcscspn __REAMP_T(strcspn, wcscspn)
#define _tcstok __REAMP_T(strtok, wcstok)
#define _tcstok_s __REAMP_T(strtok_s, wcstok_s)
#define _tcstod __REAMP_T(strtod, wcstod)
#define _tcstof __REAMP_T(strtof, wcstof)
#define _tcstol __REAMP_T(strtol, wcstol)
#define _tcstoul __REAMP_T(strtoul, wcstoul)
#define _tcsftime __REAMP_T(strftime, wcsftime)
#define _tcsicmp __REAMP_T(_stricmp, _wcsicmp)
#define _tcsnicmp __REAMP_T(_strnicmp, _wcsnicmp)
#define _tcsdup __REAMP_T(_strdup, _wcsdup)
#define _tcslwr __REAMP_T(_strlwr, _wcslwr)
#define _tcslwr_s __REAMP_T(_strlwr_s, _wcslwr_s)
#define _tcsupr __REAMP_T(_strupr, _wcsupr)
#define _tcsupr_s __REAMP_T(_strupr_s, _wcsupr_s)
#define _tcsrev __REAMP_T(_strrev, _wcsrev)
#define _istalnum __REAMP_T(isalnum, iswalnum)
#define _istalpha __REAMP_T(isalpha, iswalpha)
#define _istdigit __REAMP_T(isdigit, iswdigit)
#define _istlower __REAMP_T(islower, iswlower)
#define _istprint __REAMP_T(isprint, iswprint)
#define _istpunct __REAMP_T(ispunct, iswpunct)
#define _istspace __REAMP_T(isspace, iswspace)
#define _istupper __REAMP_T(isupper, iswupper)
#define _istxdigit __REAMP_T(isxdigit, iswxdigit)
