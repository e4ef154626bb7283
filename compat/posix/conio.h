// Keys are read from the terminal as they are pressed. Without a terminal they come from the standard input.
#pragma once

#include <reamp_msvc/crt/printing.h>

__REAMP_C int _getch(void);
__REAMP_C int _getche(void);
__REAMP_C int _kbhit(void);
__REAMP_C unsigned _getwch(void);
__REAMP_C int _cputs(const char*);
__REAMP_C int _putch(int) __asm__("putchar");
__REAMP_ALIAS(getch, _getch, _getch);
__REAMP_ALIAS(getche, _getche, _getche);
__REAMP_ALIAS(kbhit, _kbhit, _kbhit);
__REAMP_ALIAS(putch, _putch, putchar);
