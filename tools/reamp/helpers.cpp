// The commands that other programs carry out.
#include "commands.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace reamp::tool {
namespace {

[[noreturn]] void become(std::vector<std::string> words, Arguments arguments) {
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  execvp(pointers.front(), pointers.data());
  throw std::runtime_error("cannot start " + words.front() + ": " + std::strerror(errno));
}

} // namespace

void buildProject(Arguments arguments) {
  become({installationPrefix() / "lib/reamp/reamp-build"}, arguments);
}

void compileModule(Arguments arguments) {
  become({installationPrefix() / "bin/reamp++", "--reamp-compile-module"}, arguments);
}

void profileProgram(Arguments arguments) {
  become({installationPrefix() / "lib/reamp/reamp-profile"}, arguments);
}

void debugProgram(Arguments arguments) {
  setenv("CPPAMP_DEFAULT_ACCELERATOR", "checked", 1);
  setenv("REAMP_ON_FAULT", "trap", 0);
  become({"gdb", "-q", "-ix", installationPrefix() / "lib/reamp/reamp_gdb.py"}, arguments);
}

} // namespace reamp::tool
