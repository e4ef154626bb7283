#include "msvc/buffers.h"
#include "msvc/utf8.h"

#include <reamp_msvc/crt/strings.h>
#include <reamp_msvc/crt/utilities.h>

#include <charconv>
#include <cstring>
#include <cwctype>

namespace reamp::msvc {
namespace {

template <class Char>
size_t boundedLength(const Char* text, size_t most) {
  size_t length = 0;
  while (text != nullptr && length < most && text[length] != 0)
    ++length;
  return length;
}

template <class Char>
errno_t putText(Char* to, size_t room, bool appends, const Char* from, size_t count) {
  const size_t start = appends ? boundedLength(to, room) : 0;
  errno_t error = from == nullptr&& count != 0 ? errno = EINVAL : 0;
  if (error == 0)
    error = copySecurely(to + start, room - start, {from, from + boundedLength(from, count)}, count);
  if (error != 0 && error != STRUNCATE && to != nullptr && room != 0)
    *to = 0;
  return error;
}

/// In UTF-8, a byte beyond ASCII is no letter.
template <class Char>
errno_t changeCase(Char* text, size_t room, wint_t (*change)(wint_t)) {
  const size_t length = boundedLength(text, room);
  if (text == nullptr || length == room)
    return errno = EINVAL;
  const Utf8Locale locale(sizeof(Char) > 1);
  for (Char* each = text; each != text + length; ++each)
    if (sizeof(Char) > 1 || (*each & 0x80) == 0)
      *each = static_cast<Char>(change(static_cast<std::make_unsigned_t<Char>>(*each)));
  return 0;
}

template <class Number, class Char>
errno_t writeDigits(Number number, Char* to, size_t room, int radix) {
  if (radix < 2 || radix > 36)
    return errno = EINVAL;
  char digits[72];
  char* end = radix == 10
                  ? std::to_chars(digits, std::end(digits), number).ptr
                  : std::to_chars(digits, std::end(digits), std::make_unsigned_t<Number>(number), radix).ptr;
  return copySecurely(to, room, {digits, end});
}

template <class Char>
errno_t convertSecurely(size_t* written, Char* to, size_t room, const std::basic_string<Char>& text,
                        size_t count) {
  const errno_t error = to == nullptr && room == 0 ? 0 : copySecurely(to, room, text, count);
  if (written != nullptr)
    *written =
        error != 0 && error != STRUNCATE ? 0 : (to == nullptr ? text.size() : boundedLength(to, room)) + 1;
  return error;
}

template <class Char>
size_t convertPlainly(Char* to, const std::basic_string<Char>& text, size_t room) {
  if (to == nullptr)
    return text.size();
  std::copy_n(text.c_str(), std::min(text.size() + 1, room), to);
  return std::min(text.size(), room);
}

/// Unlike _TRUNCATE, it does not allow a cut.
constexpr size_t kWholeText = _TRUNCATE - 1;

} // namespace

extern "C" {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define REAMP_STRING_FUNCTIONS(Char, str)                                                                    \
  errno_t str##cpy_s(Char* to, size_t room, const Char* from) {                                              \
    return putText(to, room, false, from, kWholeText);                                                       \
  }                                                                                                          \
  errno_t str##cat_s(Char* to, size_t room, const Char* from) {                                              \
    return putText(to, room, true, from, kWholeText);                                                        \
  }                                                                                                          \
  errno_t str##ncpy_s(Char* to, size_t room, const Char* from, size_t count) {                               \
    return putText(to, room, false, from, count);                                                            \
  }                                                                                                          \
  errno_t str##ncat_s(Char* to, size_t room, const Char* from, size_t count) {                               \
    return putText(to, room, true, from, count);                                                             \
  }                                                                                                          \
  size_t str##nlen_s(const Char* text, size_t most) {                                                        \
    return boundedLength(text, most);                                                                        \
  }                                                                                                          \
  errno_t _##str##lwr_s(Char* text, size_t room) {                                                           \
    return changeCase(text, room, std::towlower);                                                            \
  }                                                                                                          \
  errno_t _##str##upr_s(Char* text, size_t room) {                                                           \
    return changeCase(text, room, std::towupper);                                                            \
  }                                                                                                          \
  Char* _##str##lwr(Char* text) {                                                                            \
    return _##str##lwr_s(text, kUnknownRoom), text;                                                          \
  }                                                                                                          \
  Char* _##str##upr(Char* text) {                                                                            \
    return _##str##upr_s(text, kUnknownRoom), text;                                                          \
  }                                                                                                          \
  Char* _##str##rev(Char* text) {                                                                            \
    return std::reverse(text, text + str##len(text)), text;                                                  \
  }

#define REAMP_DIGITS(name, Number, Char)                                                                     \
  errno_t name##_s(Number number, Char* to, size_t room, int radix) {                                        \
    return writeDigits(number, to, room, radix);                                                             \
  }                                                                                                          \
  Char* name(Number number, Char* to, int radix) {                                                           \
    return writeDigits(number, to, kUnknownRoom, radix), to;                                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)

REAMP_STRING_FUNCTIONS(char, str)
REAMP_STRING_FUNCTIONS(wchar_t, wcs)
__REAMP_DIGIT_FUNCTIONS(REAMP_DIGITS, a, char)
__REAMP_DIGIT_FUNCTIONS(REAMP_DIGITS, w, wchar_t)

errno_t strerror_s(char* to, size_t room, int error) {
  return copySecurely<char>(to, room, std::strerror(error), _TRUNCATE) == EINVAL ? EINVAL : 0;
}

errno_t memcpy_s(void* to, size_t room, const void* from, size_t count) {
  if (count == 0)
    return 0;
  if (to != nullptr && from != nullptr && count <= room)
    return std::memmove(to, from, count), 0;
  if (to != nullptr)
    std::memset(to, 0, room);
  return errno = to != nullptr && from != nullptr ? ERANGE : EINVAL;
}

int _wtoi(const wchar_t* text) {
  return static_cast<int>(std::clamp<long long>(_wtoi64(text), INT32_MIN, INT32_MAX));
}

long long _wtoi64(const wchar_t* text) {
  return std::wcstoll(text, nullptr, 10);
}

double _wtof(const wchar_t* text) {
  return std::wcstod(text, nullptr);
}

errno_t mbstowcs_s(size_t* written, wchar_t* to, size_t room, const char* from, size_t count) {
  return from == nullptr ? errno = EINVAL : convertSecurely(written, to, room, toWide(from), count);
}

errno_t wcstombs_s(size_t* written, char* to, size_t room, const wchar_t* from, size_t count) {
  return from == nullptr ? errno = EINVAL : convertSecurely(written, to, room, toNarrow(from), count);
}

size_t __reamp_mbstowcs(wchar_t* to, const char* from, size_t room) {
  return convertPlainly(to, toWide(from), room);
}

size_t __reamp_wcstombs(char* to, const wchar_t* from, size_t room) {
  return convertPlainly(to, toNarrow(from), room);
}
}

} // namespace reamp::msvc
