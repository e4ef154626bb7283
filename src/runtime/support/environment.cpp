#include "runtime/support/environment.h"

#include "os/os.h"
#include "runtime/support/error.h"

#include <charconv>

namespace reamp::runtime {

std::optional<std::string> environmentText(const char* name) {
  std::string value = os::environmentValue(name);
  if (value.empty())
    return std::nullopt;
  return value;
}

std::vector<std::string> environmentList(const char* name, char separator) {
  const std::string text = environmentText(name).value_or("");
  std::vector<std::string> parts;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find(separator, begin), text.size());
    if (end != begin)
      parts.push_back(text.substr(begin, end - begin));
  }
  return parts;
}

bool environmentFlag(const char* name) {
  std::string value = environmentText(name).value_or("0");
  if (value != "0" && value != "1")
    fail(REAMP_INVALID_ARGUMENT, name, " is '", value, "', but must be 0 or 1");
  return value == "1";
}

std::optional<uint64_t> environmentNumber(const char* name, uint64_t least, uint64_t most) {
  std::optional<std::string> text = environmentText(name);
  if (!text)
    return std::nullopt;
  std::optional<uint64_t> number = parseNumber(*text);
  if (!number || *number < least || *number > most)
    fail(REAMP_INVALID_ARGUMENT, name, " is '", *text, "', but must be a number from ", least, " to ", most);
  return number;
}

std::optional<uint64_t> parseNumber(std::string_view text) {
  uint64_t number = 0;
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size())
    return std::nullopt;
  return number;
}

} // namespace reamp::runtime
