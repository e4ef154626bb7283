#pragma once

#include "compiler/fast/fast_variant.h"

namespace reamp::compiler {

/// Says which accesses to buffers are slow, in the order of their lines. It judges the code of the interior
/// if there is one, since that is where the time goes.
std::vector<KernelDiagnostic> findRemarks(const KernelForm& general, const InteriorKernel* interior,
                                          const KernelSource& source);

} // namespace reamp::compiler
