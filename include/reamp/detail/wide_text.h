// Between AMP's wide strings and the C API's UTF-8.
#pragma once

#include <reamp/detail/config.h>

namespace Concurrency {
namespace reamp_detail {

constexpr std::uint32_t replacement_character = 0xFFFD;

// Meant for device paths, which are ASCII: any other text only has to reach an error message.
inline std::string to_utf8(const std::wstring& wide) {
  std::string text;
  for (std::size_t i = 0; i < wide.size(); ++i) {
    std::uint32_t code = static_cast<std::uint32_t>(wide[i]);
    if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
      code = replacement_character;
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    const std::uint32_t lead_marks[] = {0x00, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(lead_marks[trailing] | code >> 6 * trailing);
    while (trailing-- > 0)
      text += static_cast<char>(0x80 | (code >> 6 * trailing & 0x3F));
  }
  return text;
}

inline std::wstring to_wide(const char* text) {
  std::wstring wide;
  while (*text != 0) {
    const std::uint32_t lead = static_cast<unsigned char>(*text++);
    int trailing = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    std::uint32_t code = trailing == 0 ? lead : lead & 0x3Fu >> trailing;
    for (; trailing > 0 && (*text & 0xC0) == 0x80; --trailing)
      code = code << 6 | (static_cast<unsigned char>(*text++) & 0x3Fu);
    const std::uint32_t largest = sizeof(wchar_t) == 2 ? 0xFFFF : 0x10FFFF;
    const bool broken = trailing != 0 || (lead & 0xC0) == 0x80 || code > largest;
    wide += static_cast<wchar_t>(broken ? replacement_character : code);
  }
  return wide;
}

} // namespace reamp_detail
} // namespace Concurrency
