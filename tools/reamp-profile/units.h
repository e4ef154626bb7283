#pragma once

#include <cstdint>
#include <string>

namespace reamp::profile {

std::string timeText(double microseconds);
std::string bytesText(double bytes);
/// As in "12,345".
std::string countText(uint64_t count);
/// As in "once" or "12 times".
std::string timesText(uint64_t count);
std::string shareText(double part, double whole);

} // namespace reamp::profile
