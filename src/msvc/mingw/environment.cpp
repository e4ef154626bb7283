// MinGW declares these, but msvcrt.dll lacks them.
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

template <class Character, Character* (*Find)(const Character*), Character* (*Copy)(const Character*)>
int copyVariable(Character** copy, size_t* size, const Character* name) {
  if (copy == nullptr || name == nullptr)
    return EINVAL;
  const Character* value = Find(name);
  *copy = value != nullptr ? Copy(value) : nullptr;
  if (size != nullptr)
    *size = *copy != nullptr ? std::char_traits<Character>::length(value) + 1 : 0;
  return value != nullptr && *copy == nullptr ? ENOMEM : 0;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
auto* __imp__dupenv_s = copyVariable<char, getenv, _strdup>;
auto* __imp__wdupenv_s = copyVariable<wchar_t, _wgetenv, _wcsdup>;
}
// NOLINTEND(readability-identifier-naming)
