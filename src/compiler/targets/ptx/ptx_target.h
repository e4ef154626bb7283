#pragma once

#include "compiler/kernel/kernel_form.h"

namespace reamp::compiler {

/// The variants of a kernel as PTX, which NVIDIA's driver compiles for whatever card it has.
std::vector<image::Code> emitPtx(const KernelForm& kernel, const StageObserver& observe);

/// For what lowerKeepingPointers gives. The code runs the program's own grid, without guards, as nvcc's does.
image::Code emitPtxWithPointers(KernelForm kernel, const StageObserver& observe);

} // namespace reamp::compiler
