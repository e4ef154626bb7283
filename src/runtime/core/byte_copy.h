// Copies for the languages whose data is plain bytes, where no view gives the shape.
#pragma once

#include "runtime/core/source.h"

namespace reamp::runtime {

/// A source, or else the program's memory. A transfer's offsets count from its start.
struct CopyEnd {
  Source* source = nullptr;
  const void* host = nullptr;
};

/// The bytes from a placement's offset to the end of the transfer's last row.
uint64_t spanOf(const Transfer& transfer, const Placement& placement);

/// The program's memory is free again on return, and so is a source's on the host with Completion::Now.
void copyBytes(CopyEnd from, CopyEnd to, const Transfer& transfer, Queue& queue, Completion completion);

/// Only Transfer::to counts.
void fillBytes(Source& to, const Transfer& transfer, char byte, Queue& queue);

} // namespace reamp::runtime
