#pragma once

#include "project/plan/planner.h"

#include <span>

namespace reamp::project {

struct BuildOptions {
  Request request;
  std::string output;
  std::filesystem::path buildFolder;
  std::vector<std::string> ninjaOptions;
  std::vector<std::string> compilerOptions;
  bool writesCmake = false;
  bool wantsHelp = false;
};

class BuildUsageError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

BuildOptions parseBuildOptions(std::span<char* const> arguments);

extern const char* const kBuildHelp;

} // namespace reamp::project
