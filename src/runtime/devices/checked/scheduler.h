#pragma once

#include "image/checked_abi.h"
#include "runtime/devices/checked/findings.h"

namespace reamp::runtime::checked {

struct CheckedProgram final : Program {
  CheckedProgram(image::checked::Entry entry, const image::Code& code) : entry(entry), code(code) {}

  image::checked::Entry entry;
  const image::Code& code;
  mutable Printed printed;
};

/// Runs the tiles of a launch in row-major order, and the threads of a tile in turn from barrier to barrier.
void runChecked(const Launch& launch);

} // namespace reamp::runtime::checked
