#include "text/decoding.h"

#include <iconv.h>
#include <uchardet.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace reamp::text {
namespace {

using Converter = std::unique_ptr<void, decltype(&iconv_close)>;

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";

/// What Windows means by these names. The standard Shift-JIS would turn each backslash into a yen sign.
constexpr std::pair<std::string_view, std::string_view> kWindowsForms[] = {
    {"SHIFT_JIS", "CP932"}, {"SHIFT-JIS", "CP932"}, {"SJIS", "CP932"},   {"GB2312", "GB18030"},
    {"BIG5", "CP950"},      {"EUC-KR", "CP949"},    {"UHC", "CP949"},    {"ISO-8859-1", "CP1252"},
    {"65001", "UTF-8"},     {"54936", "GB18030"},   {"1200", "UTF-16LE"}};

std::string iconvName(std::string name) {
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
  for (auto [given, meant] : kWindowsForms)
    if (name == given)
      return std::string(meant);
  return name.find_first_not_of("0123456789") == std::string::npos ? "CP" + name : name;
}

Converter converterFrom(const std::string& encoding) {
  iconv_t handle = iconv_open("UTF-8", encoding.c_str());
  return {reinterpret_cast<intptr_t>(handle) == -1 ? nullptr : handle, iconv_close};
}

Decoded convert(std::string_view bytes, const std::string& encoding) {
  constexpr size_t mostBytesForOne = 4;
  Decoded decoded{std::string(bytes.size() * mostBytesForOne, '\0'), encoding};
  char* from = const_cast<char*>(bytes.data());
  char* to = decoded.text.data();
  size_t unread = bytes.size();
  size_t room = decoded.text.size();
  if (Converter converter = converterFrom(encoding)) {
    iconv(converter.get(), &from, &unread, &to, &room);
    iconv(converter.get(), nullptr, nullptr, &to, &room);
  }
  decoded.text.resize(decoded.text.size() - room);
  decoded.isBroken = unread != 0;
  if (decoded.text.starts_with(kUtf8Mark))
    decoded.text.erase(0, kUtf8Mark.size());
  return decoded;
}

bool isHigh(char byte) {
  return (byte & 0x80) != 0;
}

/// Without a mark, the ASCII character that any source begins with shows the byte order.
const char* wideEncodingOf(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xff\xfe\0\0"sv))
    return "UTF-32LE";
  if (bytes.size() < 2)
    return nullptr;
  if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0))
    return "UTF-16LE";
  return bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0) ? "UTF-16BE" : nullptr;
}

std::string guessEncoding(std::string_view bytes) {
  std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  std::string guess = uchardet_get_charset(detector.get());
  return guess.empty() ? "CP1252" : iconvName(guess);
}

/// In a code page of single bytes, such a backslash would join the next line to a comment, or escape a quote.
bool mayHaveTrailingBackslash(std::string_view bytes) {
  for (size_t at = bytes.find('\\', 1); at != std::string_view::npos; at = bytes.find('\\', at + 1))
    if (isHigh(bytes[at - 1]) && at + 1 < bytes.size() &&
        (isHigh(bytes[at + 1]) || std::string_view("\r\n\"").find(bytes[at + 1]) != std::string_view::npos))
      return true;
  return false;
}

} // namespace

std::optional<Decoded> decode(std::string_view bytes, const std::string& codePage) {
  if (const char* wide = wideEncodingOf(bytes))
    return convert(bytes, wide);
  if (bytes.starts_with(kUtf8Mark) || std::ranges::none_of(bytes, isHigh) ||
      !convert(bytes, "UTF-8").isBroken)
    return std::nullopt;
  if (!codePage.empty())
    return convert(bytes, iconvName(codePage));

  // A few words are too little for the detector. Every byte has a meaning in the last of these.
  std::vector<std::string> candidates{guessEncoding(bytes), "CP1252", "ISO-8859-1"};
  const std::vector<std::string> twoByteCodes{"CP932", "GB18030", "CP950"};
  if (std::ranges::count(twoByteCodes, candidates.front()) == 0 && mayHaveTrailingBackslash(bytes))
    candidates.insert(candidates.begin(), twoByteCodes.begin(), twoByteCodes.end());
  Decoded decoded;
  for (const std::string& candidate : candidates)
    if (decoded = convert(bytes, candidate); !decoded.isBroken)
      break;
  decoded.isGuessed = true;
  return decoded;
}

bool isKnownEncoding(const std::string& name) {
  return !name.empty() && converterFrom(iconvName(name)) != nullptr;
}

} // namespace reamp::text
