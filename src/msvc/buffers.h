// Hands text over in the ways of the C library.
#pragma once

#include <reamp_msvc/crt/base.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <string>

namespace reamp::msvc {

/// The size of a buffer whose owner has not said.
constexpr size_t kUnknownRoom = static_cast<size_t>(-1);

/// Copies at most `count` characters and a terminator. If they do not fit, the buffer is left empty, or with
/// as many as fit if `count` is _TRUNCATE.
template <class Char>
errno_t copySecurely(Char* to, size_t room, const std::basic_string<Char>& text, size_t count) {
  if (to == nullptr || room == 0)
    return errno = EINVAL;
  const size_t length = std::min(text.size(), count);
  const bool fits = length < room;
  to[text.copy(to, fits ? length : count == _TRUNCATE ? room - 1 : 0)] = 0;
  return fits ? 0 : count == _TRUNCATE ? STRUNCATE : errno = ERANGE;
}

template <class Char>
errno_t copySecurely(Char* to, size_t room, const std::basic_string<Char>& text) {
  return copySecurely(to, room, text, text.size());
}

/// For `free` to release.
template <class Char>
Char* allocateCopy(const std::basic_string<Char>& text) {
  auto* copy = static_cast<Char*>(std::calloc(text.size() + 1, sizeof(Char)));
  if (copy != nullptr)
    text.copy(copy, text.size());
  return copy;
}

} // namespace reamp::msvc
