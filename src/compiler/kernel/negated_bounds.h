#pragma once

#include "compiler/kernel/kernel_form.h"

namespace reamp::compiler {

/// NVIDIA's assembler, which also serves its OpenCL and Vulkan, loses the sign in `i >= -radius` when it
/// unrolls a loop for Hopper. So a negation that a loop compares becomes a subtraction from
/// LaunchHeader::zero.
void hideNegatedBounds(KernelForm& kernel);

} // namespace reamp::compiler
