#pragma once

#include "project/report.h"
#include "project/words.h"

namespace reamp::project {

/// Such as `Release|x64`.
struct NamedConfiguration {
  std::string name;
  Place place;
};

struct SolutionProject {
  std::string name;
  std::filesystem::path file;
  std::string id;
  Place place;
  std::vector<std::string> dependencies;     ///< By id.
  ByName<NamedConfiguration> configurations; ///< The project's own, for each of the solution's.
  ByName<bool> isBuilt;
};

struct Solution {
  std::vector<NamedConfiguration> configurations;
  std::vector<SolutionProject> projects; ///< Without the folders.
};

Solution readSolution(const std::filesystem::path& file, const std::string& codePage);

} // namespace reamp::project
