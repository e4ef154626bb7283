// For compat/bits/locale_classes.h. MinGW's C++ library knows no other locale.
#include <locale>

// NOLINTBEGIN(bugprone-std-namespace-modification)
namespace std {

locale __reamp_named_locale(const char*) {
  return locale::classic();
}

} // namespace std
// NOLINTEND(bugprone-std-namespace-modification)
