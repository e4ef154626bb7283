#include "units.h"

#include <iomanip>
#include <span>
#include <sstream>

namespace reamp::profile {
namespace {

std::string fixed(double number, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << number;
  return text.str();
}

/// The first unit has no fractions, and each is a thousandth of the next.
std::string scaled(double number, std::span<const char* const> units) {
  size_t unit = 0;
  for (; number >= 999.5 && unit + 1 < units.size(); ++unit)
    number /= 1000;
  return fixed(number, unit == 0 || number >= 99.95 ? 0 : number >= 9.995 ? 1 : 2) + " " + units[unit];
}

} // namespace

std::string timeText(double microseconds) {
  return scaled(microseconds * 1000, {{"ns", "µs", "ms", "s"}});
}

std::string bytesText(double bytes) {
  return scaled(bytes, {{"B", "kB", "MB", "GB", "TB"}});
}

std::string countText(uint64_t count) {
  const std::string last = std::to_string(1000 + count % 1000).substr(1);
  return count < 1000 ? std::to_string(count) : countText(count / 1000) + "," + last;
}

std::string timesText(uint64_t count) {
  return count == 1 ? "once" : countText(count) + " times";
}

std::string shareText(double part, double whole) {
  return fixed(whole > 0 ? 100 * part / whole : 0, 1) + "%";
}

} // namespace reamp::profile
