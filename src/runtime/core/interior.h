#pragma once

#include "image/interior.h"
#include "image/launch_abi.h"

namespace reamp::runtime {

/// A large part of `whole` in which all the conditions hold for these arguments, or an empty box.
image::Box findInterior(const image::InteriorRules& rules, const char* arguments, const image::Box& whole);

} // namespace reamp::runtime
