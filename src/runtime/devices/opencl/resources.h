// The driver's objects, each behind the interface that the core knows.
#pragma once

#include "runtime/devices/opencl/context.h"

namespace reamp::runtime::opencl {

class DeviceBuffer final : public Buffer {
public:
  DeviceBuffer(Context& context, uint64_t size);

  static cl_mem handleOf(Buffer& buffer) { return static_cast<DeviceBuffer&>(buffer).memory_.get(); }
  uint64_t size() const { return size_; }

private:
  Owned<cl_mem, &Api::clReleaseMemObject> memory_;
  uint64_t size_;
};

/// Host memory from the driver, which pins it. It stays mapped, and transfers name it by its address.
class MappedBuffer final : public Buffer {
public:
  MappedBuffer(Context& context, uint64_t size);
  ~MappedBuffer() override;

private:
  Context& context_;
  cl_command_queue queue_;
  Owned<cl_mem, &Api::clReleaseMemObject> memory_;
};

class Marker final : public Timestamp {
public:
  Marker(Context& context, cl_command_queue queue);

  cl_event handle() const { return event_.get(); }
  bool wait(uint64_t nanoseconds) override;
  int64_t since(const Timestamp& earlier) const override;

private:
  Context& context_;
  Owned<cl_event, &Api::clReleaseEvent> event_;
};

} // namespace reamp::runtime::opencl
