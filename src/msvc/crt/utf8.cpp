#include "msvc/utf8.h"

#include <algorithm>
#include <bit>
#include <clocale>

namespace reamp::msvc {
namespace {

constexpr wchar_t kReplacement = 0xfffd;

bool isSurrogate(char32_t code) {
  return code >= 0xd800 && code < 0xe000;
}

/// `next` gives the following byte if that continues a character, and otherwise leaves it and gives -1.
wchar_t decodeCharacter(unsigned char first, auto next) {
  const int length = std::countl_one(first);
  if (length == 0)
    return first;
  if (length == 1 || length > 4)
    return kReplacement;
  char32_t code = first & (0x7f >> length);
  for (int left = length - 1; left > 0; --left) {
    const int byte = next();
    if (byte < 0)
      return kReplacement;
    code = code << 6 | (byte & 0x3f);
  }
  constexpr char32_t least[] = {0x80, 0x800, 0x10000};
  return code < least[length - 2] || code > 0x10ffff || isSurrogate(code) ? kReplacement
                                                                          : static_cast<wchar_t>(code);
}

} // namespace

std::string toNarrow(std::wstring_view text) {
  std::string bytes;
  for (size_t at = 0; at < text.size(); ++at) {
    char32_t code = text[at];
    if (code >> 10 == 0x36 && at + 1 < text.size() && text[at + 1] >> 10 == 0x37)
      code = 0x10000 + ((code & 0x3ff) << 10 | (text[++at] & 0x3ff));
    if (code > 0x10ffff || isSurrogate(code))
      code = kReplacement;
    const int following = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
    bytes += static_cast<char>((following == 0 ? 0 : 0xff80 >> following) | code >> 6 * following);
    for (int left = following - 1; left >= 0; --left)
      bytes += static_cast<char>(0x80 | (code >> 6 * left & 0x3f));
  }
  return bytes;
}

std::wstring toWide(std::string_view text) {
  std::wstring wide;
  for (size_t at = 0; at < text.size();)
    wide += decodeCharacter(
        text[at++], [&] { return at < text.size() && (text[at] & 0xc0) == 0x80 ? text[at++] & 0xff : -1; });
  return wide;
}

bool writeWide(std::wstring_view text, FILE* file) {
  const std::string bytes = toNarrow(text);
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
}

wint_t readWide(FILE* file) {
  const int first = std::getc(file);
  if (first == EOF)
    return WEOF;
  return decodeCharacter(first, [&] {
    const int byte = std::getc(file);
    if ((byte & 0xc0) == 0x80)
      return byte;
    std::ungetc(byte, file);
    return -1;
  });
}

bool unreadWide(wchar_t character, FILE* file) {
  const std::string bytes = toNarrow({&character, 1});
  return std::all_of(bytes.rbegin(), bytes.rend(),
                     [&](char byte) { return std::ungetc(byte & 0xff, file) != EOF; });
}

Utf8Locale::Utf8Locale(bool isNeeded) {
  if (isNeeded) {
    static locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
  }
}

Utf8Locale::~Utf8Locale() {
  if (previous_ != nullptr)
    uselocale(previous_);
}

} // namespace reamp::msvc
