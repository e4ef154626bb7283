#pragma once

#include "project/msbuild/expansion.h"

namespace reamp::project {

/// The value of a Condition attribute. An empty one holds.
bool holds(std::string_view condition, const Scope& scope);

} // namespace reamp::project
