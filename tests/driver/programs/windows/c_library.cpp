// Microsoft's C library.
#include "check.h"

#include <conio.h>
#include <direct.h>
#include <filesystem>
#include <fstream>
#include <intrin.h>
#include <io.h>
#include <malloc.h>
#include <string>
#include <sys/stat.h>
#include <tchar.h>
#include <windows.h>

using std::string;
using std::wstring;

void checkFormats() {
  char narrow[64];
  wchar_t wide[64];
  sprintf_s(narrow, "%ld %lu %I64d %Iu %S %ws", LONG(-1), DWORD(7), -(1LL << 40), size_t(9), L"\u00e9", L"w");
  CHECK(string(narrow) == "-1 7 -1099511627776 9 \xc3\xa9 w");
  swprintf_s(wide, L"%s %S %hs %c %5.1f %*d", L"wide", "narrow", "h", L'\u00e9', 2.25, 3, 4);
  CHECK(wstring(wide) == L"wide narrow h \u00e9   2.2   4");
  CHECK(sprintf_s(narrow, 3, "%d", 1234) == -1 && narrow[0] == 0 && _scprintf("%d", 1234) == 4);
  CHECK(_snprintf_s(narrow, 3, _TRUNCATE, "%d", 1234) == -1 && string(narrow) == "12");

  LONG small[2] = {0, 5};
  long large = 0;
  __int64 huge = 0;
  CHECK(sscanf("-3 -4 8589934592", "%ld %ld %I64d", &small[0], &large, &huge) == 3);
  CHECK(small[0] == -3 && small[1] == 5 && large == -4 && huge == 1LL << 33);
  CHECK(sscanf_s("word 6", "%s %d", narrow, 5u, &small[0]) == 2 && string(narrow) == "word" && small[0] == 6);
  CHECK(sscanf_s("toolong", "%s", narrow, 4u) == 1 && string(narrow) == "too");
  CHECK(swscanf_s(L"ab 2", L"%s %d", wide, 3u, &small[0]) == 2 && wstring(wide) == L"ab" && small[0] == 2);
  CHECK(std::to_string(1L << 40) == "1099511627776" && std::to_wstring(1L << 40) == L"1099511627776");
}

void checkStrings() {
  char text[6];
  wchar_t wide[8];
  CHECK(strcpy_s(text, "abc") == 0 && strcat_s(text, "de") == 0 && string(_strupr(text)) == "ABCDE");
  CHECK(strcat_s(text, "f") == ERANGE && text[0] == 0);
  CHECK(strncpy_s(text, "abcdefgh", _TRUNCATE) == STRUNCATE && string(_strrev(text)) == "edcba");
  CHECK(_stricmp("aB", "Ab") == 0 && _wcsnicmp(L"aBc", L"AbD", 2) == 0);
  CHECK(_itoa_s(-26, text, 10) == 0 && string(text) == "-26" && wstring(_itow(255, wide, 16)) == L"ff");
  CHECK(_wtoi(L" -12x") == -12 && _atoi64("8589934592") == 1LL << 33 && _wtof(L"0.5") == 0.5);
  size_t count = 0;
  CHECK(mbstowcs_s(&count, wide, "\xc3\xa9z", _TRUNCATE) == 0 && count == 3 && wstring(wide) == L"\u00e9z");
  CHECK(_tcslen(_T("four")) == 4 && _ttoi(_T("42")) == 42 && __max(1, 2) == 2 && _countof(text) == 6);

  char drive[_MAX_DRIVE], folder[_MAX_DIR], stem[_MAX_FNAME], extension[_MAX_EXT];
  _splitpath("C:\\a\\b.c.txt", drive, folder, stem, extension);
  CHECK(string(drive) + '|' + folder + '|' + stem + '|' + extension == "C:|\\a\\|b.c|.txt");
}

void checkNumbers() {
  // The first numbers that Visual C++ documents for its generator.
  CHECK(RAND_MAX == 32767 && rand() == 41 && rand() == 18467 && rand() == 6334);
  srand(1);
  CHECK(rand() == 41);
  unsigned long place = 0;
  CHECK(_BitScanReverse(&place, 0x50) && place == 6 && !_BitScanForward(&place, 0));
  CHECK(_fpclass(-0.0) == _FPCLASS_NZ && _byteswap_ushort(0x1234) == 0x3412);
  void* memory = _aligned_malloc(10, 4096);
  strcpy(static_cast<char*>(memory), "kept");
  memory = _aligned_realloc(memory, 1 << 20, 4096);
  CHECK(reinterpret_cast<uintptr_t>(memory) % 4096 == 0 && string(static_cast<char*>(memory)) == "kept");
  _aligned_free(memory);

  const clock_t start = clock();
  _sleep(3);
  CHECK(CLOCKS_PER_SEC == 1000 && clock() - start >= 2);
  const time_t day = 86400;
  tm date;
  CHECK(gmtime_s(&date, &day) == 0 && date.tm_mday == 2 && _mkgmtime(&date) == day);
}

void checkFiles() {
  FILE* file = nullptr;
  CHECK(_mkdir("Data") == 0 && fopen_s(&file, "data\\Lines.txt", "wb") == 0);
  fputs("a\r\nb\r\n", file);
  fclose(file);
  string line;
  CHECK(getline(std::ifstream("DATA\\lines.TXT"), line) && line == "a");
  CHECK(getline(std::ifstream(L"Data/Lines.txt", std::ios::binary), line) && line == "a\r");
  char bytes[8] = {};
  CHECK(_wfopen_s(&file, L".\\data\\lines.txt", L"rt") == 0 && fread(bytes, 1, 7, file) == 4);
  CHECK(string(bytes) == "a\nb\n" && fclose(file) == 0 && fopen_s(&file, "absent", "r") == ENOENT);

  struct _stat status;
  CHECK(_chmod("data\\lines.txt", _S_IREAD) == 0 && _stat("data\\lines.txt", &status) == 0);
  CHECK(status.st_size == 6 && (status.st_mode & _S_IFREG) != 0 && (status.st_mode & _S_IWRITE) == 0);
  CHECK(_umask(_S_IWRITE) == 0 && _umask(0) == _S_IWRITE);
  CHECK(std::tr2::sys::directory_iterator("Data")->path().filename() == "Lines.txt");
  CHECK(remove("data\\lines.txt") == 0 && _access("data\\lines.txt", 0) == -1 && _rmdir("data") == 0);

  char* value = nullptr;
  size_t size = 0;
  CHECK(_putenv("COLOUR=red") == 0 && _dupenv_s(&value, &size, "COLOUR") == 0 && string(value) == "red");
}

int main() {
  checkFormats();
  checkStrings();
  checkNumbers();
  checkFiles();
  CHECK(_getch() == 'k' && system("cls") == 0);
  printf("done");
}
