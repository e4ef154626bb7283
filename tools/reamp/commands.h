// The subcommands of `reamp`. Each reports a failure by throwing.
#pragma once

#include <filesystem>
#include <span>
#include <stdexcept>
#include <string_view>

namespace reamp::tool {

using Arguments = std::span<const std::string_view>;

class UsageError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

struct Command {
  std::string_view name;
  std::string_view options;
  std::string_view help;
  void (*run)(Arguments arguments);
  bool hasOwnHelp = false;
};

inline std::filesystem::path installationPrefix() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

void buildProject(Arguments arguments);
void printClangdSettings(Arguments arguments);
void listDevices(Arguments arguments);
void debugProgram(Arguments arguments);
void compileModule(Arguments arguments);
void profileProgram(Arguments arguments);

} // namespace reamp::tool
