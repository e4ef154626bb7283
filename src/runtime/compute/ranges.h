#pragma once

#include "runtime/core/kernel.h"
#include "runtime/device/grid.h"

namespace reamp::runtime::compute {

/// So many groups of the size that the kernel's source gives.
image::GridHeader gridOfGroups(const Kernel& kernel, const Size3& groups);

/// An NDRange. `offset` and `local` may be null.
image::GridHeader gridOfRange(const Kernel& kernel, std::span<const size_t> global, const size_t* offset,
                              const size_t* local);

} // namespace reamp::runtime::compute
