#include "recording.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>

namespace reamp::profile {

Recording::Recording() {
  std::string name =
      std::filesystem::absolute(std::filesystem::temp_directory_path() / "reamp-profile-XXXXXX");
  if (!mkdtemp(name.data()))
    throw std::runtime_error("cannot make " + name + ": " + std::strerror(errno));
  folder_ = name;
}

Recording::~Recording() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

int Recording::run(char* const* command) const {
  setenv("REAMP_TRACE", (folder_ / "%p.json").c_str(), 1);
  // Unlike SIG_IGN, a handler is not inherited.
  const auto earlier = std::signal(SIGINT, [](int) {});
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, command[0], nullptr, nullptr, command, environ))
    throw std::runtime_error(std::string("cannot start ") + command[0] + ": " + std::strerror(error));
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  std::signal(SIGINT, earlier);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

std::vector<std::filesystem::path> Recording::traces() const {
  std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder_), {});
  std::ranges::sort(files);
  return files;
}

} // namespace reamp::profile
