// Microsoft's formats for printf and scanf, in glibc's terms.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace reamp::msvc {

struct Directive {
  std::string before;  ///< The text since the last one.
  std::string options; ///< Flags, width and precision.
  std::string size;    ///< As glibc spells it.
  char conversion = 0; ///< Zero at the format's end.
  bool isPlainLong = false;

  bool isText() const { return conversion == 's' || conversion == 'c' || conversion == '['; }
};

/// Takes the next directive from the front of `format`. In a wide function, %s means wide text and %S narrow.
inline Directive takeDirective(std::string_view& format, bool isWideFunction) {
  auto take = [&](size_t count) {
    std::string taken(format.substr(0, count));
    format.remove_prefix(taken.size());
    return taken;
  };
  Directive directive;
  directive.before = take(format.find('%'));
  take(1);
  directive.options = take(format.find_first_not_of("-+ #0123456789.*$'"));
  const std::string size =
      take(format.starts_with("I64") || format.starts_with("I32") ? 3 : format.find_first_not_of("hlLwIzjt"));
  const char conversion = take(1)[0];
  const bool isOtherWidth = conversion == 'S' || conversion == 'C';
  directive.conversion = isOtherWidth ? static_cast<char>(conversion - 'A' + 'a') : conversion;
  directive.isPlainLong =
      size == "l" && std::string_view("diouxX").find(conversion) != std::string_view::npos;
  if (directive.isText())
    directive.size = size == "l" || size == "w" || (size != "h" && isWideFunction != isOtherWidth) ? "l" : "";
  else
    directive.size = size == "I64" ? "ll" : size == "I32" ? "" : size == "I" ? "z" : size;
  return directive;
}

} // namespace reamp::msvc
