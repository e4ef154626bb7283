#include "project/msbuild/wildcards.h"

#include "project/words.h"

#include <fnmatch.h>

#include <set>
#include <span>

namespace reamp::project {
namespace {

bool matchesPart(const std::string& part, const std::filesystem::path& name) {
  std::string pattern;
  for (char character : part == "*.*" ? "*" : unescaped(part))
    pattern += character == '[' ? std::string("\\[") : std::string(1, character);
  return fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
}

void addMatches(const std::filesystem::path& path, std::span<const std::string> parts,
                std::set<std::filesystem::path>& files) {
  std::error_code ignored;
  if (parts.empty()) {
    if (std::filesystem::is_regular_file(path, ignored))
      files.insert(path);
    return;
  }
  bool isAnyDepth = parts.front() == "**";
  if (isAnyDepth)
    addMatches(path, parts.subspan(1), files);
  for (const auto& entry : std::filesystem::directory_iterator(path, ignored)) {
    // A link could lead back up.
    if (isAnyDepth && !(entry.is_symlink(ignored) && entry.is_directory(ignored)))
      addMatches(entry.path(), parts, files);
    else if (!isAnyDepth && matchesPart(parts.front(), entry.path().filename()))
      addMatches(entry.path(), parts.subspan(1), files);
  }
}

} // namespace

std::vector<std::filesystem::path> filesNamedBy(const std::string& entry,
                                                const std::filesystem::path& folder) {
  size_t wildcard = entry.find_first_of("*?");
  if (wildcard == std::string::npos)
    return {resolvePath(folder, unescaped(entry))};
  size_t fixed = entry.find_last_of("/\\", wildcard) + 1;
  std::vector<std::string> parts = entriesOf(entry.substr(fixed), "/\\");
  auto repeats = std::ranges::unique(parts, [](auto& a, auto& b) { return a == "**" && b == "**"; });
  parts.erase(repeats.begin(), repeats.end());
  std::set<std::filesystem::path> files;
  addMatches(resolvePath(folder, unescaped(entry.substr(0, fixed))), parts, files);
  return {files.begin(), files.end()};
}

} // namespace reamp::project
