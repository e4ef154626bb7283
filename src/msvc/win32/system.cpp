#include "msvc/win32/handles.h"

#include <reamp_msvc/win32/system.h>
#include <reamp_msvc/win32/threads.h>

#include <sched.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace reamp::msvc {
namespace {

/// The number after `name` in one of the tables in /proc.
unsigned long long readStatus(const char* table, const std::string& name) {
  std::ifstream file(table);
  for (std::string line; std::getline(file, line);)
    if (line.starts_with(name + ":"))
      return std::strtoull(line.c_str() + name.size() + 1, nullptr, 10);
  return 0;
}

DWORD_PTR processorMask() {
  const DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
  return count >= 64 ? ~DWORD_PTR{0} : (DWORD_PTR{1} << count) - 1;
}

template <class Char>
DWORD readVariable(const Char* name, Char* to, DWORD room) {
  const char* value = std::getenv(toNarrow(name).c_str());
  return value == nullptr ? failWith(ERROR_ENVVAR_NOT_FOUND) : deliverText(value, to, room);
}

template <class Char>
BOOL writeVariable(const Char* name, const Char* value) {
  const std::string key = toNarrow(name);
  return reportErrno(
      (value == nullptr ? unsetenv(key.c_str()) : setenv(key.c_str(), toNarrow(value).c_str(), 1)) == 0);
}

template <class Char>
DWORD readProgramPath(Char* to, DWORD room) {
  std::error_code ignored;
  const auto path = spelt<Char>(std::filesystem::read_symlink("/proc/self/exe", ignored).string());
  return copySecurely(to, room, path, _TRUNCATE) == 0 ? path.size()
                                                      : (failWith(ERROR_INSUFFICIENT_BUFFER), room);
}

BOOL readComputerName(auto* to, DWORD* size) {
  char name[256] = {};
  gethostname(name, sizeof name - 1);
  const DWORD room = *size;
  *size = deliverText(name, to, room);
  return *size < room ? TRUE : failWith(ERROR_INSUFFICIENT_BUFFER);
}

} // namespace

extern "C" {

DWORD GetActiveProcessorCount(WORD) {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                             : sysconf(_SC_NPROCESSORS_ONLN);
}

void GetSystemInfo(SYSTEM_INFO* system) {
  *system = {};
#ifdef __x86_64__
  system->wProcessorArchitecture = PROCESSOR_ARCHITECTURE_AMD64;
#else
  system->wProcessorArchitecture = PROCESSOR_ARCHITECTURE_ARM64;
#endif
  system->dwPageSize = system->dwAllocationGranularity = sysconf(_SC_PAGESIZE);
  system->dwActiveProcessorMask = processorMask();
  system->dwNumberOfProcessors = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

BOOL GlobalMemoryStatusEx(MEMORYSTATUSEX* memory) {
  auto bytes = [](const char* name) { return readStatus("/proc/meminfo", name) * 1024; };
  memory->ullTotalPhys = bytes("MemTotal");
  memory->ullAvailPhys = bytes("MemAvailable");
  memory->ullTotalPageFile = memory->ullTotalPhys + bytes("SwapTotal");
  memory->ullAvailPageFile = memory->ullAvailPhys + bytes("SwapFree");
  if (memory->ullTotalPhys == 0)
    return failWith(ERROR_NOT_SUPPORTED);
  memory->dwMemoryLoad = 100 - 100 * memory->ullAvailPhys / memory->ullTotalPhys;
  return TRUE;
}

HANDLE GetCurrentProcess() {
  return INVALID_HANDLE_VALUE;
}

HANDLE GetCurrentThread() {
  return reinterpret_cast<HANDLE>(LONG_PTR{-2});
}

BOOL SetThreadPriority(HANDLE, int) {
  return TRUE;
}

DWORD_PTR SetThreadAffinityMask(HANDLE, DWORD_PTR) {
  return processorMask();
}

BOOL GetProcessAffinityMask(HANDLE, DWORD_PTR* process, DWORD_PTR* system) {
  *process = *system = processorMask();
  return TRUE;
}

BOOL IsDebuggerPresent() {
  return BOOL{readStatus("/proc/self/status", "TracerPid") != 0};
}

void* HeapAlloc(HANDLE, DWORD flags, SIZE_T size) {
  return (flags & HEAP_ZERO_MEMORY) != 0 ? std::calloc(1, size) : std::malloc(size);
}

BOOL HeapFree(HANDLE, DWORD, void* memory) {
  std::free(memory);
  return TRUE;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define REAMP_SYSTEM_FUNCTIONS(Char, A)                                                                      \
  void OutputDebugString##A(const Char* text) {                                                              \
    if (IsDebuggerPresent() != FALSE)                                                                        \
      std::fputs(toNarrow(text).c_str(), stderr);                                                            \
  }                                                                                                          \
  DWORD GetEnvironmentVariable##A(const Char* name, Char* to, DWORD room) {                                  \
    return readVariable(name, to, room);                                                                     \
  }                                                                                                          \
  BOOL SetEnvironmentVariable##A(const Char* name, const Char* value) {                                      \
    return writeVariable(name, value);                                                                       \
  }                                                                                                          \
  DWORD GetModuleFileName##A(HMODULE, Char* to, DWORD room) {                                                \
    return readProgramPath(to, room);                                                                        \
  }                                                                                                          \
  BOOL GetComputerName##A(Char* to, DWORD* size) {                                                           \
    return readComputerName(to, size);                                                                       \
  }
// NOLINTEND(bugprone-macro-parentheses)

REAMP_SYSTEM_FUNCTIONS(char, A)
REAMP_SYSTEM_FUNCTIONS(wchar_t, W)
}

} // namespace reamp::msvc
