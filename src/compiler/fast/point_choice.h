// How many points a thread takes. More share more loads and hide more latency, but need registers and code.
#pragma once

#include "compiler/fast/jam.h"
#include "compiler/fast/traits.h"
#include "compiler/targets/cpu/levels.h"

namespace reamp::compiler::fast {

/// Each count is a power of two.
Points chooseGpuPoints(const Traits& traits, const image::KernelImage& image);

Walk chooseWalk(const Traits& traits, const image::KernelImage& image);

/// For the kernel's walk.
Points chooseCpuPoints(const Traits& traits, const KernelForm& kernel, unsigned lanes, const CpuLevel& level);

} // namespace reamp::compiler::fast
