#include "commands.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace reamp::tool {

void buildProject(Arguments arguments) {
  std::vector<std::string> words{installationPrefix() / "lib/reamp/reamp-build"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  execv(pointers.front(), pointers.data());
  throw std::runtime_error("cannot start " + words.front() + ": " + std::strerror(errno));
}

} // namespace reamp::tool
