#pragma once

#include <dirent.h>
#include <strings.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <string>

namespace reamp::text {

/// The path that Windows would take `path` for: backslashes separate, and each part that does not exist may
/// stand for one in another case. Parts with no such twin stay as they are.
inline std::string findAsOnWindows(std::string path) {
  if (access(path.c_str(), F_OK) == 0)
    return path;
  std::replace(path.begin(), path.end(), '\\', '/');
  for (size_t begin = 0, end = 0; begin < path.size(); begin = end + 1) {
    end = std::min(path.find('/', begin), path.size());
    if (end == begin || access(path.substr(0, end).c_str(), F_OK) == 0)
      continue;
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(
        opendir(begin == 0 ? "." : path.substr(0, begin).c_str()), closedir);
    const std::string part = path.substr(begin, end - begin);
    std::string twin;
    while (const dirent* entry = folder ? readdir(folder.get()) : nullptr)
      if (strcasecmp(entry->d_name, part.c_str()) == 0 && (twin.empty() || entry->d_name < twin))
        twin = entry->d_name;
    if (twin.empty())
      break;
    path.replace(begin, twin.size(), twin);
  }
  return path;
}

} // namespace reamp::text
