#include "msvc/buffers.h"

#include <reamp_msvc/crt/calendar.h>

#include <chrono>
#include <ctime>

namespace reamp::msvc {
namespace {

std::chrono::steady_clock::time_point programStart() {
  static const auto start = std::chrono::steady_clock::now();
  return start;
}

[[gnu::constructor(101)]] void noteProgramStart() {
  programStart();
}

} // namespace

extern "C" {

clock_t __reamp_clock() {
  return (std::chrono::steady_clock::now() - programStart()) / std::chrono::milliseconds(1);
}

errno_t localtime_s(tm* parts, const time_t* time) {
  return parts != nullptr && time != nullptr && localtime_r(time, parts) != nullptr ? 0 : EINVAL;
}

errno_t gmtime_s(tm* parts, const time_t* time) {
  return parts != nullptr && time != nullptr && gmtime_r(time, parts) != nullptr ? 0 : EINVAL;
}

errno_t asctime_s(char* to, size_t room, const tm* parts) {
  char text[26];
  // NOLINTNEXTLINE(bugprone-unsafe-functions): glibc's fails where the text would not fit.
  return asctime_r(parts, text) == nullptr ? EINVAL : copySecurely<char>(to, room, text);
}

errno_t ctime_s(char* to, size_t room, const time_t* time) {
  tm parts{};
  return localtime_s(&parts, time) != 0 ? EINVAL : asctime_s(to, room, &parts);
}

errno_t _ftime_s(_timeb* result) {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  tm parts{};
  localtime_r(&now.tv_sec, &parts);
  *result = {now.tv_sec, static_cast<unsigned short>(now.tv_nsec / 1000000),
             static_cast<short>(timezone / 60), static_cast<short>(parts.tm_isdst > 0)};
  return 0;
}
}

} // namespace reamp::msvc
