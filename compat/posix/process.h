#pragma once

#include <reamp_msvc/crt/base.h>
#include <stdlib.h>

__REAMP_C int _getpid(void) __asm__("getpid");
__REAMP_C uintptr_t _beginthread(void (*)(void*), unsigned, void*);
__REAMP_C uintptr_t _beginthreadex(void*, unsigned, unsigned (*)(void*), void*, unsigned,
                                   unsigned*) __asm__("CreateThread");
__REAMP_C void _endthread(void);
__REAMP_C void _endthreadex(unsigned) __asm__("ExitThread");
