#pragma once

#include "project/plan/plan.h"

namespace reamp::project {

/// A CMakeLists.txt for `folder`, which builds the plan's products with an installed Reamp.
std::string cmakeLists(const Plan& plan, const std::filesystem::path& folder,
                       const std::vector<std::string>& options);

} // namespace reamp::project
