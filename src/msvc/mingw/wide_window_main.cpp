// The linker takes this for a program that has only a wWinMain.
#include <windows.h>

// NOLINTNEXTLINE(readability-identifier-naming)
int WINAPI WinMain(HINSTANCE instance, HINSTANCE previous, LPSTR, int show) {
  wchar_t* arguments = GetCommandLineW();
  for (bool isQuoted = false; *arguments != 0 && (isQuoted || *arguments > L' '); ++arguments)
    isQuoted = isQuoted != (*arguments == L'"');
  return wWinMain(instance, previous, arguments + wcsspn(arguments, L" \t"), show);
}
