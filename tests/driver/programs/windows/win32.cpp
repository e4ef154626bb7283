// The console part of <windows.h>.
#include "check.h"

#include <process.h>
#include <string>
#include <vector>
#include <windows.h>

struct Counter {
  CRITICAL_SECTION section;
  HANDLE start;
  int count;
};

DWORD WINAPI countUp(LPVOID given) {
  Counter& counter = *static_cast<Counter*>(given);
  WaitForSingleObject(counter.start, INFINITE);
  for (int step = 0; step < 1000; ++step) {
    EnterCriticalSection(&counter.section);
    ++counter.count;
    LeaveCriticalSection(&counter.section);
  }
  return 9;
}

void checkThreads() {
  Counter counter = {{}, CreateEvent(NULL, TRUE, FALSE, NULL), 0};
  InitializeCriticalSection(&counter.section);
  HANDLE threads[] = {CreateThread(NULL, 0, countUp, &counter, 0, NULL),
                      CreateThread(NULL, 0, countUp, &counter, CREATE_SUSPENDED, NULL),
                      HANDLE(_beginthreadex(NULL, 0, countUp, &counter, 0, NULL))};
  DWORD status = 0;
  CHECK(WaitForMultipleObjects(3, threads, FALSE, 1) == WAIT_TIMEOUT);
  CHECK(GetExitCodeThread(threads[0], &status) && status == STILL_ACTIVE);
  CHECK(SetEvent(counter.start) && ResumeThread(threads[1]) == 1);
  CHECK(WaitForMultipleObjects(3, threads, TRUE, INFINITE) == WAIT_OBJECT_0 && counter.count == 3000);
  CHECK(GetExitCodeThread(threads[2], &status) && status == 9 && CloseHandle(threads[2]));
  CHECK(!CloseHandle(threads[2]) && GetLastError() == ERROR_INVALID_HANDLE);

  const HANDLE once = CreateEvent(NULL, FALSE, TRUE, NULL);
  CHECK(WaitForSingleObject(once, 0) == WAIT_OBJECT_0 && WaitForSingleObject(once, 0) == WAIT_TIMEOUT);
  const HANDLE seats = CreateSemaphore(NULL, 1, 2, NULL);
  CHECK(ReleaseSemaphore(seats, 1, NULL) && !ReleaseSemaphore(seats, 1, NULL));
  const HANDLE mutex = CreateMutex(NULL, TRUE, NULL);
  CHECK(WaitForSingleObject(mutex, 0) == WAIT_OBJECT_0 && ReleaseMutex(mutex) && ReleaseMutex(mutex));
  CHECK(!ReleaseMutex(mutex));
  CONDITION_VARIABLE never;
  InitializeConditionVariable(&never);
  EnterCriticalSection(&counter.section);
  CHECK(!SleepConditionVariableCS(&never, &counter.section, 1) && GetLastError() == ERROR_TIMEOUT);
}

void checkFiles() {
  CHECK(CreateDirectory(TEXT("Out"), NULL) && !CreateDirectory(TEXT("out"), NULL));
  const HANDLE file =
      CreateFile(TEXT("out\\a.bmp"), GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
  BITMAPFILEHEADER header = {0x4d42, 70};
  DWORD count = 0, size = 0;
  CHECK(WriteFile(file, &header, sizeof header, &count, NULL) && count == 14 &&
        sizeof(BITMAPINFOHEADER) == 40);
  CHECK(GetFileSize(file, NULL) == 14 && SetFilePointer(file, 2, NULL, FILE_BEGIN) == 2);
  CHECK(ReadFile(file, &size, 4, &count, NULL) && size == 70 && CloseHandle(file));
  CHECK(CreateFile(TEXT("none"), GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE);
  CHECK(GetLastError() == ERROR_FILE_NOT_FOUND);

  CHECK(CopyFile(TEXT("out\\a.bmp"), TEXT("out\\b.txt"), TRUE) &&
        MoveFile(TEXT("out\\b.txt"), TEXT("out\\c.txt")));
  WIN32_FIND_DATA found;
  const HANDLE search = FindFirstFile(TEXT("out\\*.TXT"), &found);
  CHECK(lstrcmp(found.cFileName, TEXT("c.txt")) == 0 && found.nFileSizeLow == 14);
  CHECK(!FindNextFile(search, &found) && FindClose(search));
  CHECK(GetFileAttributes(TEXT("out")) == FILE_ATTRIBUTE_DIRECTORY && !RemoveDirectory(TEXT("out")));
  CHECK(DeleteFile(TEXT("out\\a.bmp")) && DeleteFile(TEXT("out\\c.txt")) && RemoveDirectory(TEXT("out")));
}

void checkMachine() {
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  const auto ask = reinterpret_cast<decltype(&GetLogicalProcessorInformation)>(
      GetProcAddress(GetModuleHandle(TEXT("kernel32")), "GetLogicalProcessorInformation"));
  DWORD size = 0;
  CHECK(!ask(NULL, &size) && GetLastError() == ERROR_INSUFFICIENT_BUFFER);
  std::vector<SYSTEM_LOGICAL_PROCESSOR_INFORMATION> parts(size / sizeof parts[0]);
  CHECK(ask(parts.data(), &size));
  DWORD processors = 0;
  for (const auto& part : parts)
    processors += part.Relationship == RelationProcessorCore ? __builtin_popcountl(part.ProcessorMask) : 0;
  CHECK(processors == min(system.dwNumberOfProcessors, 64u) && processors > 0);
  CHECK(LoadLibrary(TEXT("absent.dll")) == NULL && GetLastError() == ERROR_MOD_NOT_FOUND);

  MEMORYSTATUSEX memory = {sizeof memory};
  CHECK(GlobalMemoryStatusEx(&memory) && memory.ullAvailPhys > 0 &&
        memory.ullAvailPhys <= memory.ullTotalPhys);
  TCHAR value[4];
  CHECK(SetEnvironmentVariable(TEXT("SIZE"), TEXT("large")) &&
        GetEnvironmentVariable(TEXT("SIZE"), value, 4) == 6);

  // The first of January 1970, and half a second.
  const ULONGLONG ticks = 116444736005000000;
  const FILETIME moment = {DWORD(ticks), DWORD(ticks >> 32)};
  SYSTEMTIME date;
  CHECK(FileTimeToSystemTime(&moment, &date) && date.wYear == 1970 && date.wDay == 1 &&
        date.wMilliseconds == 500);
  const DWORD start = timeGetTime();
  Sleep(3);
  CHECK(GetTickCount() - start >= 2);

  wchar_t wide[4];
  char narrow[8];
  CHECK(MultiByteToWideChar(932, 0, "\x95\x5c", -1, wide, 4) == 2 && std::wstring(wide) == L"\u8868");
  CHECK(WideCharToMultiByte(CP_UTF8, 0, wide, -1, narrow, 8, NULL, NULL) == 4);
  CHECK(std::string(narrow) == "\xe8\xa1\xa8");
}

int main() {
  checkThreads();
  checkFiles();
  checkMachine();
  // Redirected output gets no escape sequences.
  const HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
  SetConsoleTextAttribute(console, FOREGROUND_RED);
  printf("do");
  DWORD count = 0;
  WriteConsole(console, TEXT("ne"), 2, &count, NULL);
}
