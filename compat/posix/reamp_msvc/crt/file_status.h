#pragma once

#include <reamp_msvc/crt/folders.h>
#include <sys/stat.h>

#define _S_IFMT S_IFMT
#define _S_IFDIR S_IFDIR
#define _S_IFREG S_IFREG
#define _S_IREAD S_IRUSR
#define _S_IWRITE S_IWUSR
#define _S_IEXEC S_IXUSR

// Each name is both a structure and a function, and all sizes have 64 bits.
#define _stat64 _stat
#define _stati64 _stat
#define _wstat64 _wstat
#define _wstati64 _wstat

struct _stat {
  unsigned st_mode;
  long long st_size;
  struct timespec st_atim, st_mtim, st_ctim;
};

__REAMP_C int _stat(const char*, struct _stat*);
__REAMP_C int _wstat(const wchar_t*, struct _stat*);
