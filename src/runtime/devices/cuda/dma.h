#pragma once

#include "runtime/device/transfer.h"
#include "runtime/devices/cuda/context.h"

namespace reamp::runtime::cuda {

/// Device memory, or pinned host memory.
struct DmaMemory {
  MemoryType type;
  uint64_t base;

  static DmaMemory device(Address address) { return {MemoryType::Device, address}; }
  static DmaMemory pinned(const char* data) { return {MemoryType::Host, reinterpret_cast<uintptr_t>(data)}; }
};

/// Queues a transfer as one copy if the driver takes its shape, and otherwise by slices or by rows. The
/// context must be current.
void queueDma(const Context& context, StreamHandle stream, DmaMemory from, DmaMemory to,
              const Transfer& transfer);

} // namespace reamp::runtime::cuda
