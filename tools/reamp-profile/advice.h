#pragma once

#include "profile.h"

namespace reamp::profile {

struct Advice {
  std::string title;
  std::string evidence;
  std::string remedy;
  double time; ///< Of the commands in question.
};

/// What costs most comes first.
std::vector<Advice> advise(const Profile& profile);

} // namespace reamp::profile
