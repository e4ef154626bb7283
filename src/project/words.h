// MSBuild's text: names ignore case, lists have semicolons, and paths are Windows'.
#pragma once

#include "text/windows_paths.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace reamp::project {

inline std::string lowered(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return lower;
}

inline bool same(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view each) { return same(word, each); });
}

struct IgnoringCase {
  bool operator()(const std::string& a, const std::string& b) const {
    return strcasecmp(a.c_str(), b.c_str()) < 0;
  }
};

template <class Value>
using ByName = std::map<std::string, Value, IgnoringCase>;

inline std::string trimmed(std::string_view text, std::string_view cut = " \t\r\n") {
  size_t first = text.find_first_not_of(cut);
  return first == std::string_view::npos
             ? ""
             : std::string(text.substr(first, text.find_last_not_of(cut) + 1 - first));
}

/// `%3B` is a semicolon that separates nothing.
inline std::string unescaped(std::string_view text) {
  auto isDigitAt = [&](size_t at) { return at < text.size() && std::isxdigit(text[at] & 0xff) != 0; };
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    bool isEscape = text[at] == '%' && isDigitAt(at + 1) && isDigitAt(at + 2) && text.substr(at, 3) != "%00";
    plain +=
        isEscape ? static_cast<char>(std::stoi(std::string(text.substr(at + 1, 2)), nullptr, 16)) : text[at];
    at += isEscape ? 2 : 0;
  }
  return plain;
}

/// For text that is to come through expansion and lists unchanged.
inline std::string escaped(std::string_view text) {
  constexpr std::string_view special = "%;$@'*?";
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string safe;
  for (char character : text)
    if (special.find(character) == std::string_view::npos)
      safe += character;
    else
      safe += {'%', digits[character >> 4], digits[character & 15]};
  return safe;
}

/// Trimmed and without empty entries, but still escaped.
inline std::vector<std::string> entriesOf(std::string_view list, std::string_view separators = ";") {
  std::vector<std::string> entries;
  for (size_t begin = 0, end = 0; begin < list.size(); begin = end + 1) {
    end = std::min(list.find_first_of(separators, begin), list.size());
    if (std::string entry = trimmed(list.substr(begin, end - begin)); !entry.empty())
      entries.push_back(std::move(entry));
  }
  return entries;
}

inline std::string joined(const auto& words, std::string_view separator = ", ") {
  std::string text;
  for (const auto& word : words)
    text.append(text.empty() ? "" : separator).append(word);
  return text;
}

/// As on Windows, `..` is resolved in the text. The result has no slash at its end.
inline std::filesystem::path resolvePath(const std::filesystem::path& base, std::string written) {
  std::ranges::replace(written, '\\', '/');
  std::filesystem::path path = (base / written).lexically_normal();
  return text::findAsOnWindows(path.has_filename() ? path : path.parent_path());
}

inline bool isThere(const std::filesystem::path& path) {
  return access(path.c_str(), F_OK) == 0;
}

} // namespace reamp::project
