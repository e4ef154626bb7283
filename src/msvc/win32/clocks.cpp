#include "msvc/win32/handles.h"

#include <sys/resource.h>

#include <bit>
#include <chrono>
#include <thread>

extern "C" clock_t __reamp_clock(); // NOLINT(bugprone-reserved-identifier)

namespace reamp::msvc {
namespace {

/// Programs multiply counts by a million or so, which a finer unit would soon overflow.
constexpr long long kTicksPerSecond = 10'000'000;
constexpr long long kSecondsFrom1601To1970 = 11'644'473'600;

timespec readClock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now;
}

long long ticksOf(timespec time) {
  return time.tv_sec * kTicksPerSecond + time.tv_nsec / 100;
}

SYSTEMTIME partsOf(timespec date, tm* (*split)(const time_t*, tm*)) {
  tm parts{};
  split(&date.tv_sec, &parts);
  auto words = [](auto... numbers) { return SYSTEMTIME{static_cast<WORD>(numbers)...}; };
  return words(parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_wday, parts.tm_mday, parts.tm_hour,
               parts.tm_min, parts.tm_sec, date.tv_nsec / 1'000'000);
}

} // namespace

FILETIME fileTimeOf(timespec date) {
  return std::bit_cast<FILETIME>(ticksOf(date) + kSecondsFrom1601To1970 * kTicksPerSecond);
}

extern "C" {

BOOL QueryPerformanceFrequency(LARGE_INTEGER* frequency) {
  frequency->QuadPart = kTicksPerSecond;
  return TRUE;
}

BOOL QueryPerformanceCounter(LARGE_INTEGER* count) {
  count->QuadPart = ticksOf(readClock(CLOCK_MONOTONIC));
  return TRUE;
}

ULONGLONG GetTickCount64() {
  return ticksOf(readClock(CLOCK_MONOTONIC)) / (kTicksPerSecond / 1000);
}

DWORD GetTickCount() {
  return static_cast<DWORD>(GetTickCount64());
}

UINT timeBeginPeriod(UINT) {
  return TIMERR_NOERROR;
}

/// A console on Windows shows what was written before the pause.
void Sleep(DWORD milliseconds) {
  std::fflush(stdout);
  if (milliseconds == 0)
    std::this_thread::yield();
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

void GetSystemTime(SYSTEMTIME* parts) {
  *parts = partsOf(readClock(CLOCK_REALTIME), gmtime_r);
}

void GetLocalTime(SYSTEMTIME* parts) {
  *parts = partsOf(readClock(CLOCK_REALTIME), localtime_r);
}

void GetSystemTimeAsFileTime(FILETIME* date) {
  *date = fileTimeOf(readClock(CLOCK_REALTIME));
}

BOOL FileTimeToSystemTime(const FILETIME* date, SYSTEMTIME* parts) {
  const auto ticks = std::bit_cast<long long>(*date);
  *parts =
      partsOf({ticks / kTicksPerSecond - kSecondsFrom1601To1970, ticks % kTicksPerSecond * 100}, gmtime_r);
  return TRUE;
}

BOOL GetProcessTimes(HANDLE, FILETIME* start, FILETIME* end, FILETIME* inKernel, FILETIME* inProgram) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  auto spanOf = [](timeval time) {
    return std::bit_cast<FILETIME>(ticksOf({time.tv_sec, time.tv_usec * 1000}));
  };
  GetSystemTimeAsFileTime(start);
  *start =
      std::bit_cast<FILETIME>(std::bit_cast<long long>(*start) - __reamp_clock() * (kTicksPerSecond / 1000));
  *end = {};
  *inKernel = spanOf(usage.ru_stime);
  *inProgram = spanOf(usage.ru_utime);
  return TRUE;
}
}

} // namespace reamp::msvc
