#pragma once

#include "compiler/kernel/kernel_form.h"

namespace reamp::compiler {

/// Turns the operations of warps into tile memory and barriers, for the targets that have no warps of 32.
///
/// Such a barrier may stand where only some of the tile's threads go. A target then runs the waiting threads
/// that are earliest in the program first, so that those that have parted meet again as they do on a GPU.
void emulateWarps(KernelForm& kernel);

/// Whether all the threads of a tile provably reach each barrier together.
bool staysInStep(const KernelForm& kernel);

} // namespace reamp::compiler
