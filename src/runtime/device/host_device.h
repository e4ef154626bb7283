// What the devices that run on the host's own processors have in common.
#pragma once

#include "image/launch_abi.h"
#include "runtime/device/device.h"

#include <atomic>

namespace reamp::runtime {

class HostBuffer final : public Buffer {
public:
  explicit HostBuffer(uint64_t size);
  HostBuffer(const HostBuffer&) = delete;
  HostBuffer& operator=(const HostBuffer&) = delete;
  ~HostBuffer() override;
};

class HostProgram final : public Program {
public:
  HostProgram(image::CpuEntry entry, const image::KernelImage& image, const image::Code& code)
      : entry_(entry), image_(image), code_(code) {}

  const image::Code& code() const { return code_; }

  /// Runs part of a launch on the calling thread.
  void run(const char* arguments, const image::Box& work) const;

  /// Whether the latest launch was over too soon to gain from other threads.
  mutable std::atomic<bool> wasBrief{false};

private:
  image::CpuEntry entry_;
  const image::KernelImage& image_;
  const image::Code& code_;
};

inline const image::LaunchHeader& headerOf(const Launch& launch) {
  return image::headerOf(launch.arguments);
}

using NativeCode = void (*)();
NativeCode nativeCodeOf(const reamp_kernel& kernel, const image::KernelImage& image, const image::Code& code);

class SynchronousStream : public Stream {
public:
  std::shared_ptr<Fence> mark() override { return nullptr; }
  void waitFor(Fence&) override {}
  void flush() override {}
  void finish() override {}
};

/// The most bytes of released host memory that are worth keeping.
constexpr uint64_t kHostPoolLimit = uint64_t{256} << 20;

/// A synchronous device with its buffers in ordinary memory.
class HostDevice : public Device {
public:
  explicit HostDevice(DeviceInfo info);

  std::unique_ptr<Buffer> allocate(uint64_t size) override;
  std::unique_ptr<Buffer> allocateStaging(uint64_t size) override { return HostDevice::allocate(size); }
  std::unique_ptr<Stream> createStream() override;
  std::unique_ptr<Program> load(const reamp_kernel& kernel, const image::KernelImage& image,
                                const image::Code& code) override;

  /// Runs the whole launch on the calling thread.
  virtual void run(const Launch& launch);
};

} // namespace reamp::runtime
