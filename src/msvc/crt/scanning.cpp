#include "msvc/formats.h"
#include "msvc/utf8.h"

#include <reamp_msvc/crt/scanning.h>

#include <array>
#include <cerrno>
#include <cstdarg>
#include <span>
#include <tuple>

namespace reamp::msvc {
namespace {

using TargetSizes = std::span<const unsigned char>;

struct NativeScan {
  std::string format;
  std::array<void*, 128> targets{};
  bool hasWideText = false;
};

/// A secure function has the size of each buffer after it, which becomes the field's width.
bool translateScan(std::string_view format, bool isWideFunction, bool isSecure, TargetSizes sizes,
                   va_list arguments, NativeScan& scan) {
  for (size_t count = 0, position = 0; !format.empty();) {
    Directive directive = takeDirective(format, isWideFunction);
    scan.format += directive.before;
    if (directive.conversion == 0)
      break;
    scan.hasWideText = scan.hasWideText || (directive.isText() && directive.size == "l");
    if (directive.conversion != '%' && !directive.options.starts_with('*')) {
      if (count == scan.targets.size())
        return false;
      scan.targets[count++] = va_arg(arguments, void*);
      if (directive.isPlainLong && position < sizes.size() && sizes[position] == sizeof(int))
        directive.size = "";
      position += isSecure && directive.isText() ? 2 : 1;
      if (isSecure && directive.isText() && directive.conversion != 'c') {
        const unsigned long room = va_arg(arguments, unsigned);
        if (room < 2)
          return false;
        if (directive.options.empty() || std::strtoul(directive.options.c_str(), nullptr, 10) >= room)
          directive.options = std::to_string(room - 1);
      } else if (isSecure && directive.isText()) {
        va_arg(arguments, unsigned);
      }
    }
    scan.format += "%" + directive.options + directive.size + directive.conversion;
    if (directive.conversion == '[') {
      const std::string_view set = format.substr(0, format.find(']', format.starts_with('^') ? 2 : 1));
      scan.format += set;
      format.remove_prefix(set.size());
    }
  }
  return true;
}

int scanNatively(FILE* file, const char* format, auto... targets) {
  return std::fscanf(file != nullptr ? file : stdin, format, targets...);
}

template <class Char>
int scanNatively(const Char* text, const char* format, auto... targets) {
  return std::sscanf(toNarrow(text).c_str(), format, targets...);
}

template <class Char>
int scanFrom(auto* source, const Char* format, bool isSecure, TargetSizes sizes, va_list arguments) {
  NativeScan scan;
  if (!translateScan(toNarrow(format), sizeof(Char) > 1, isSecure, sizes, arguments, scan))
    return errno = EINVAL, EOF;
  const Utf8Locale locale(scan.hasWideText);
  return std::apply([&](auto... targets) { return scanNatively(source, scan.format.c_str(), targets...); },
                    scan.targets);
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define REAMP_SCANNER(name, source, isSecure, sizes, last, ...)                                              \
  extern "C" int name(__VA_ARGS__, ...) {                                                                    \
    va_list arguments;                                                                                       \
    va_start(arguments, last);                                                                               \
    const int result = scanFrom(source, format, isSecure, sizes, arguments);                                 \
    va_end(arguments);                                                                                       \
    return result;                                                                                           \
  }

#define REAMP_SCANNERS_FROM(Source, name, Char)                                                              \
  REAMP_SCANNER(__reamp_##name, from, false, {}, format, Source* from, const Char* format)                   \
  REAMP_SCANNER(name##_s, from, true, {}, format, Source* from, const Char* format)                          \
  REAMP_SCANNER(__reamp_sized_##name, from, isSecure != 0, TargetSizes(sizes, count), count, Source * from,  \
                const Char* format, int isSecure, const unsigned char* sizes, size_t count)

#define REAMP_SCANNERS(Char, w)                                                                              \
  REAMP_SCANNER(__reamp_##w##scanf, stdin, false, {}, format, const Char* format)                            \
  REAMP_SCANNER(w##scanf_s, stdin, true, {}, format, const Char* format)                                     \
  REAMP_SCANNERS_FROM(FILE, f##w##scanf, Char)                                                               \
  REAMP_SCANNERS_FROM(const Char, s##w##scanf, Char)
// NOLINTEND(bugprone-macro-parentheses)

REAMP_SCANNERS(char, )
REAMP_SCANNERS(wchar_t, w)

} // namespace reamp::msvc
