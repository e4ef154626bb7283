// The driver's objects, each behind the interface that the core knows.
#pragma once

#include "runtime/device/device.h"
#include "runtime/devices/cuda/context.h"

namespace reamp::runtime::cuda {

class DeviceBuffer final : public Buffer {
public:
  DeviceBuffer(Context& context, uint64_t size);

private:
  Owned<Address, &DriverApi::memFree> memory_;
};

/// Page-locked host memory, which the GPU reaches by DMA.
class PinnedBuffer final : public Buffer {
public:
  PinnedBuffer(Context& context, uint64_t size);

private:
  Owned<void*, &DriverApi::memFreeHost> memory_;
};

class Marker final : public Timestamp {
public:
  Marker(Context& context, StreamHandle stream, bool readsClock = false);

  EventHandle handle() const { return event_.get(); }
  bool wait(uint64_t nanoseconds) override;
  int64_t since(const Timestamp& earlier) const override;

private:
  bool isReached();

  Context& context_;
  Owned<EventHandle, &DriverApi::eventDestroy> event_;
};

/// PTX, compiled by the driver, which keeps its own cache of the results on disk.
class Module final : public Program {
public:
  Module(Context& context, const image::KernelImage& image, const image::Code& code);

  FunctionHandle function() const { return function_; }
  bool runsGrid() const { return runsGrid_; }

private:
  Owned<ModuleHandle, &DriverApi::moduleUnload> module_;
  FunctionHandle function_ = nullptr;
  bool runsGrid_;
};

} // namespace reamp::runtime::cuda
