#include "os/cgroups.h"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstdint>
#include <fstream>
#include <vector>

namespace reamp::os {
namespace {

using Words = std::vector<std::string>;

Words split(const std::string& text, char separator) {
  Words words(1);
  for (char c : text) {
    if (c == separator)
      words.emplace_back();
    else
      words.back() += c;
  }
  return words;
}

Words readLines(const std::string& path) {
  Words lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);)
    lines.push_back(line);
  return lines;
}

std::string firstLine(const std::string& path) {
  Words lines = readLines(path);
  return lines.empty() ? "" : lines.front();
}

bool namesCpuController(const std::string& list) {
  return std::ranges::count(split(list, ','), "cpu") != 0;
}

// mountinfo writes a space as \040.
std::string unescape(const std::string& field) {
  std::string text;
  for (size_t i = 0; i < field.size(); ++i) {
    if (field[i] == '\\' && i + 3 < field.size()) {
      text += static_cast<char>((field[i + 1] - '0') * 64 + (field[i + 2] - '0') * 8 + (field[i + 3] - '0'));
      i += 3;
    } else {
      text += field[i];
    }
  }
  return text;
}

uint64_t numberOrZero(const std::string& text) {
  uint64_t number = 0;
  return std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size()
             ? number
             : 0;
}

// "max" and "-1" mean no quota.
unsigned limitIn(const std::string& folder, bool version2) {
  Words words =
      version2 ? split(firstLine(folder + "/cpu.max"), ' ')
               : Words{firstLine(folder + "/cpu.cfs_quota_us"), firstLine(folder + "/cpu.cfs_period_us")};
  uint64_t quota = numberOrZero(words.front());
  uint64_t period = words.size() == 2 ? numberOrZero(words.back()) : 0;
  if (quota == 0 || period == 0)
    return UINT_MAX;
  return std::min<uint64_t>((quota - 1) / period + 1, UINT_MAX);
}

std::string ownGroup(const std::string& root, bool version2) {
  for (const std::string& line : readLines(root + "/proc/self/cgroup")) {
    Words fields = split(line, ':');
    if (fields.size() >= 3 && (version2 ? fields[0] == "0" : namesCpuController(fields[1])))
      return line.substr(fields[0].size() + fields[1].size() + 2);
  }
  return "";
}

// A container often sees only its own part of the hierarchy, which is `mounted` at `mountPoint`.
unsigned limitUnder(const std::string& mountPoint, const std::string& mounted, const std::string& group,
                    bool version2) {
  std::string prefix = mounted == "/" ? "" : mounted;
  std::string rest = (group + "/").starts_with(prefix + "/") ? group.substr(prefix.size()) : "";
  unsigned limit = limitIn(mountPoint, version2);
  for (; rest.starts_with('/'); rest.erase(rest.rfind('/')))
    limit = std::min(limit, limitIn(mountPoint + rest, version2));
  return limit;
}

} // namespace

std::optional<unsigned> cgroupCpuLimit(const std::string& root) {
  unsigned limit = UINT_MAX;
  for (const std::string& line : readLines(root + "/proc/self/mountinfo")) {
    Words fields = split(line, ' ');
    auto dash = std::ranges::find(fields, "-");
    if (dash - fields.begin() < 6 || fields.end() - dash < 4)
      continue;
    bool version2 = dash[1] == "cgroup2";
    if (version2 || (dash[1] == "cgroup" && namesCpuController(dash[3])))
      limit = std::min(limit, limitUnder(root + unescape(fields[4]), unescape(fields[3]),
                                         ownGroup(root, version2), version2));
  }
  return limit == UINT_MAX ? std::nullopt : std::optional(limit);
}

} // namespace reamp::os
