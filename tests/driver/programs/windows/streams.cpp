// Writes in every way to one stream, and then its arguments.
#include <iostream>
#include <stdlib.h>
#include <string>
#include <tchar.h>

int _tmain(int argc, _TCHAR* argv[]) {
  std::ios::sync_with_stdio(false);
  std::wcout << L"1\u00e9 ";
  std::cout << "2 ";
  wprintf(L"%s ", std::wstring(L"3"));
  printf("4 ");
  putwchar(L'5');
  std::wcerr << L"a ";
  std::cerr << "b ";
  fwprintf(stderr, L"c");
  std::wstring word;
  int number = 0;
  std::wcin >> word;
  std::cin >> number;
  std::wcout << ' ' << word << number;
  for (int i = 1; i < argc; ++i)
    _tprintf(_T(" %s"), argv[i]);
  return argc;
}
