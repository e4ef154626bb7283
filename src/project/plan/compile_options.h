// Translates the settings of Visual C++'s compiler.
#pragma once

#include "project/msbuild/evaluation.h"
#include "project/plan/plan.h"

#include <set>

namespace reamp::project {

/// The names of the settings and options that have no effect here are added to `ignored`.
CompileOptions compileOptionsFor(const Item& source, const Project& project, std::set<std::string>& ignored,
                                 Notes& notes);

} // namespace reamp::project
