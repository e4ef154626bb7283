#include "msvc/win32/handles.h"

#include <reamp_msvc/win32/text.h>

#include <iconv.h>

#include <optional>

namespace reamp::msvc {
namespace {

std::string iconvName(UINT codePage) {
  return codePage <= CP_THREAD_ACP || codePage == CP_UTF8 ? "UTF-8" : "CP" + std::to_string(codePage);
}

/// Each unit that cannot be converted becomes `substitute`. Nothing if iconv lacks an encoding.
template <class To, class From>
std::optional<std::basic_string<To>> recode(const From* text, int length, const std::string& from,
                                            const std::string& to, To substitute, bool& hasSubstitutes) {
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (converter == INVALID_HANDLE_VALUE || text == nullptr)
    return std::nullopt;
  const size_t count = length < 0 ? std::char_traits<From>::length(text) + 1 : length;
  std::basic_string<To> result(4 * count + 4, To());
  char* input = reinterpret_cast<char*>(const_cast<From*>(text));
  char* output = reinterpret_cast<char*>(result.data());
  size_t inputLeft = count * sizeof(From);
  size_t outputLeft = result.size() * sizeof(To);
  while (iconv(converter, &input, &inputLeft, &output, &outputLeft) == static_cast<size_t>(-1) &&
         errno != E2BIG) {
    hasSubstitutes = true;
    *reinterpret_cast<To*>(output) = substitute;
    input += sizeof(From), inputLeft -= sizeof(From);
    output += sizeof(To), outputLeft -= sizeof(To);
  }
  iconv(converter, nullptr, nullptr, &output, &outputLeft);
  iconv_close(converter);
  result.resize(result.size() - outputLeft / sizeof(To));
  return result;
}

template <class Char>
int deliverUnits(const std::optional<std::basic_string<Char>>& units, Char* to, int room) {
  if (!units)
    return failWith(ERROR_INVALID_PARAMETER);
  if (room != 0 && room < std::ssize(*units))
    return failWith(ERROR_INSUFFICIENT_BUFFER);
  units->copy(to, room);
  return static_cast<int>(units->size());
}

} // namespace

extern "C" {

int MultiByteToWideChar(UINT codePage, DWORD flags, const char* text, int length, wchar_t* to, int room) {
  bool hasSubstitutes = false;
  const auto units = recode(text, length, iconvName(codePage), "WCHAR_T", L'\ufffd', hasSubstitutes);
  if (hasSubstitutes && (flags & MB_ERR_INVALID_CHARS) != 0)
    return failWith(ERROR_NO_UNICODE_TRANSLATION);
  return deliverUnits(units, to, room);
}

int WideCharToMultiByte(UINT codePage, DWORD, const wchar_t* text, int length, char* to, int room,
                        const char* substitute, BOOL* usedSubstitute) {
  bool hasSubstitutes = false;
  const auto units = recode(text, length, "WCHAR_T", iconvName(codePage),
                            substitute != nullptr ? *substitute : '?', hasSubstitutes);
  if (usedSubstitute != nullptr)
    *usedSubstitute = BOOL{hasSubstitutes};
  return deliverUnits(units, to, room);
}

UINT GetACP() {
  return CP_UTF8;
}
}

} // namespace reamp::msvc
