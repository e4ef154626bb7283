#include "msvc/buffers.h"
#include "msvc/formats.h"
#include "msvc/utf8.h"

#include <reamp_msvc/crt/printing.h>

#include <cstdarg>
#include <optional>

namespace reamp::msvc {
namespace {

std::string nativeFormat(std::string_view format, bool isWideFunction, bool& hasWideText) {
  std::string native;
  while (!format.empty()) {
    const Directive directive = takeDirective(format, isWideFunction);
    native += directive.before;
    hasWideText = hasWideText || (directive.isText() && directive.size == "l");
    // On Windows a long has 32 bits, so programs print a LONG or a DWORD that way too.
    if (directive.conversion == 'p')
      native += "%" + directive.options + (directive.options.find('.') == std::string::npos ? ".16zX" : "zX");
    else if (directive.conversion != 0)
      native +=
          "%" + directive.options + (directive.isPlainLong ? "" : directive.size) + directive.conversion;
  }
  return native;
}

/// As on Windows, this does not use up `arguments`.
template <class Char>
std::optional<std::basic_string<Char>> formatted(const Char* format, va_list arguments) {
  constexpr bool isWide = std::is_same_v<Char, wchar_t>;
  if (format == nullptr)
    return errno = EINVAL, std::nullopt;
  bool hasWideText = isWide;
  const std::basic_string<Char> native = spelt<Char>(nativeFormat(toNarrow(format), isWide, hasWideText));
  const Utf8Locale locale(hasWideText);
  va_list copy;
  va_copy(copy, arguments);
  Char* text = nullptr;
  int length = -1;
  if constexpr (isWide) {
    size_t size = 0;
    if (FILE* stream = open_wmemstream(&text, &size)) {
      length = std::vfwprintf(stream, native.c_str(), copy);
      std::fclose(stream);
    }
  } else {
    length = vasprintf(&text, native.c_str(), copy);
    if (length < 0)
      text = nullptr;
  }
  va_end(copy);
  auto result = length < 0 ? std::nullopt : std::optional(std::basic_string<Char>(text, length));
  std::free(text);
  return result;
}

/// `deliver` takes the text, and says whether all is well.
template <class Char>
int printBy(const Char* format, va_list arguments, auto deliver) {
  const auto text = formatted(format, arguments);
  return text && deliver(*text) ? static_cast<int>(text->size()) : -1;
}

int printToFile(FILE* file, const auto* format, va_list arguments) {
  return printBy(format, arguments, [&](const auto& text) {
    const std::string bytes = toNarrow(text);
    return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  });
}

int printSecurely(auto* to, size_t room, const auto* format, va_list arguments) {
  return printBy(format, arguments, [&](const auto& text) { return copySecurely(to, room, text) == 0; });
}

int printPart(auto* to, size_t room, size_t count, const auto* format, va_list arguments) {
  return printBy(format, arguments, [&](const auto& text) {
    return copySecurely(to, room, text, count) == 0 && text.size() <= count;
  });
}

/// A text that just fits gets no terminator.
int printLoosely(auto* to, size_t room, const auto* format, va_list arguments) {
  return printBy(format, arguments, [&](const auto& text) {
    if (to != nullptr)
      std::copy_n(text.c_str(), std::min(text.size() + 1, room), to);
    return to == nullptr || text.size() <= room;
  });
}

/// snprintf always tells the whole length. swprintf fails if the text was cut, but measures without a buffer.
template <class Char>
int printStandard(Char* to, size_t room, const Char* format, va_list arguments) {
  return printBy(format, arguments, [&](const auto& text) {
    return to == nullptr || (room != 0 && copySecurely(to, room, text, _TRUNCATE) == 0) || sizeof(Char) == 1;
  });
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
/// Defines a function that takes `...`, and its twin that takes a va_list.
#define REAMP_PRINTER(name, listName, Char, call, ...)                                                       \
  extern "C" int listName(__VA_ARGS__ const Char* format, va_list arguments) {                               \
    return call;                                                                                             \
  }                                                                                                          \
  extern "C" int name(__VA_ARGS__ const Char* format, ...) {                                                 \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    const int result = call;                                                                                 \
    va_end(arguments);                                                                                       \
    return result;                                                                                           \
  }

#define REAMP_PRINTERS(Char, w)                                                                              \
  REAMP_PRINTER(__reamp_##w##printf, __reamp_v##w##printf, Char, printToFile(stdout, format, arguments), )   \
  REAMP_PRINTER(__reamp_f##w##printf, __reamp_vf##w##printf, Char, printToFile(file, format, arguments),     \
                FILE* file, )                                                                                \
  REAMP_PRINTER(s##w##printf_s, vs##w##printf_s, Char, printSecurely(to, room, format, arguments), Char* to, \
                size_t room, )                                                                               \
  REAMP_PRINTER(_s##w##printf, _vs##w##printf, Char, printSecurely(to, kUnknownRoom, format, arguments),     \
                Char* to, )                                                                                  \
  REAMP_PRINTER(_sn##w##printf, _vsn##w##printf, Char, printLoosely(to, room, format, arguments), Char* to,  \
                size_t room, )                                                                               \
  REAMP_PRINTER(_sn##w##printf_s, _vsn##w##printf_s, Char, printPart(to, room, count, format, arguments),    \
                Char* to, size_t room, size_t count, )                                                       \
  REAMP_PRINTER(_sc##w##printf, _vsc##w##printf, Char, printStandard<Char>(nullptr, 0, format, arguments), )
// NOLINTEND(bugprone-macro-parentheses)

REAMP_PRINTERS(char, )
REAMP_PRINTERS(wchar_t, w)
// NOLINTBEGIN(readability-identifier-naming)
REAMP_PRINTER(__reamp_snprintf, __reamp_vsnprintf, char, printStandard(to, room, format, arguments), char* to,
              size_t room, )
REAMP_PRINTER(__reamp_swprintf, __reamp_vswprintf, wchar_t, printStandard(to, room, format, arguments),
              wchar_t* to, size_t room, )
// NOLINTEND(readability-identifier-naming)

} // namespace reamp::msvc
