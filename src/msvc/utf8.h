// Narrow text is UTF-8 here, whatever the locale says.
#pragma once

#include <cstdio>
#include <cwchar>
#include <string>
#include <string_view>
#include <type_traits>

namespace reamp::msvc {

/// What is no character becomes U+FFFD. A pair of surrogates counts as one.
std::string toNarrow(std::wstring_view text);
std::wstring toWide(std::string_view text);

inline std::string toNarrow(std::string_view text) {
  return std::string(text);
}

template <class Char>
std::basic_string<Char> spelt(std::string_view text) {
  if constexpr (std::is_same_v<Char, char>)
    return std::string(text);
  else
    return toWide(text);
}

bool writeWide(std::wstring_view text, FILE* file);
wint_t readWide(FILE* file);
bool unreadWide(wchar_t character, FILE* file);

/// While one lives, glibc converts between wide text and UTF-8 on this thread.
class Utf8Locale {
public:
  explicit Utf8Locale(bool isNeeded);
  Utf8Locale(const Utf8Locale&) = delete;
  ~Utf8Locale();

private:
  locale_t previous_ = nullptr;
};

} // namespace reamp::msvc
