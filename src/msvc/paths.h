#pragma once

#include "msvc/utf8.h"
#include "text/windows_paths.h"

#include <filesystem>

namespace reamp::msvc {

template <class Char>
std::string nativePath(const Char* name) {
  const std::string path = name == nullptr ? "" : toNarrow(name);
  return strcasecmp(path.c_str(), "nul") == 0 ? "/dev/null" : text::findAsOnWindows(path);
}

inline std::string absolutePath(const auto* name) {
  std::error_code ignored;
  return std::filesystem::absolute(nativePath(name), ignored).lexically_normal();
}

inline std::string currentFolder() {
  std::error_code ignored;
  return std::filesystem::current_path(ignored);
}

} // namespace reamp::msvc
