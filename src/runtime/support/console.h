#pragma once

#include <cstdio>
#include <cwchar>
#include <string>

namespace reamp::runtime {

/// Writes to one of the program's streams, whichever kind of characters the program uses there.
inline void writeText(FILE* stream, const std::string& text) {
  if (text.empty())
    return;
  // A stream that has seen wide output takes no other.
  if (std::fwide(stream, 0) > 0)
    std::fwprintf(stream, L"%s", text.c_str());
  else
    std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

} // namespace reamp::runtime
