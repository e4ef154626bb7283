#pragma once

#include "runtime/devices/opencl/context.h"

namespace reamp::runtime::opencl {

/// A buffer, or else host memory.
struct Memory {
  cl_mem buffer = nullptr;
  char* host = nullptr;
};

/// Queues a transfer as one command if the driver takes its shape, and otherwise in parts. At least one side
/// is a buffer.
void queueTransfer(const Context& context, cl_command_queue queue, Memory from, Memory to,
                   const Transfer& transfer);

} // namespace reamp::runtime::opencl
