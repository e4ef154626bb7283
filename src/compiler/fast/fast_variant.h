// The fast variant of a kernel. In the interior of the domain, which the runtime finds for each launch, it
// needs no guards and no edge tests, and a thread takes several points, which then share their loads.
//
// It is in kernel form, except that accesses to buffers may lack a limit. Their indices are below 2^31.
#pragma once

#include "compiler/fast/traits.h"
#include "compiler/targets/cpu/levels.h"

#include <optional>

namespace reamp::compiler {

/// One point of the interior. `kernel.image` has the rules.
struct InteriorKernel {
  KernelForm kernel;
  fast::Traits traits;
  bool canJam = false;
};

/// Makes a grid kernel one without tiles, if its threads care only for their global index. Its lanes and
/// groups can then take any shape, and it can have an interior.
void dropNeedlessTiles(KernelForm& kernel);

/// Nothing if the kernel is too large to compile again, or has nothing to gain.
std::optional<InteriorKernel> specialiseForInterior(const KernelForm& kernel);

/// Runs only the interior, with `lanes` threads in a vector.
KernelForm cpuFastVariant(const InteriorKernel& interior, const CpuLevel& level, unsigned lanes);

/// Each runs the whole domain, since a second launch would cost more than a test. The one for the largest
/// domains is first.
std::vector<KernelForm> gpuFastVariants(const InteriorKernel& interior, const KernelForm& general);

} // namespace reamp::compiler
