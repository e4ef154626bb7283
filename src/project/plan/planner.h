#pragma once

#include "project/msbuild/evaluation.h"
#include "project/plan/plan.h"

namespace reamp::project {

struct Request {
  std::filesystem::path file; ///< A solution or a project; absolute.
  std::string configuration = "Release";
  std::string platform;              ///< If empty, the first of x64, Win32 and any other.
  std::vector<std::string> projects; ///< Of a solution. If empty, those that the configuration builds.
  bool isForWindows = false;
  ReadOptions reading;
};

/// Reads all that the request needs, and writes nothing. Throws ProjectError.
Plan makePlan(const Request& request, Notes& notes);

} // namespace reamp::project
