// For compat/bits/locale_classes.h. MinGW's C++ library knows no other locale.
#include <locale>

namespace std { // NOLINT(bugprone-std-namespace-modification)

locale __reamp_named_locale(const char*) {
  return locale::classic();
}

} // namespace std
