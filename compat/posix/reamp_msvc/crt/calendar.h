// Microsoft's additions to <time.h>.
#pragma once

#include <bits/types/struct_tm.h>
#include <bits/types/time_t.h>
#include <reamp_msvc/crt/base.h>

typedef time_t __time64_t;

__REAMP_C time_t _time64(time_t*) __asm__("time");
__REAMP_C time_t _mkgmtime(struct tm*) __asm__("timegm");
__REAMP_C void _tzset(void) __asm__("tzset");
__REAMP_C errno_t localtime_s(struct tm*, const time_t*);
__REAMP_C errno_t gmtime_s(struct tm*, const time_t*);
__REAMP_C errno_t asctime_s(char*, size_t, const struct tm*);
__REAMP_C errno_t ctime_s(char*, size_t, const time_t*);
__REAMP_ALIAS(_localtime64_s, localtime_s, localtime_s);
__REAMP_ARRAY_OVERLOAD(asctime_s)
__REAMP_ARRAY_OVERLOAD(ctime_s)

struct _timeb {
  time_t time;
  unsigned short millitm;
  short timezone;
  short dstflag;
};

__REAMP_C errno_t _ftime_s(struct _timeb*);
__REAMP_ALIAS(_ftime, _ftime_s, _ftime_s);
