#pragma once

#include "report.h"

namespace reamp::profile {

/// One HTML file that needs no other.
std::string pageOf(const Profile& profile, const Report& report);

} // namespace reamp::profile
