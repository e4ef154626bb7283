#include "runtime/device/host_device.h"

#include "os/os.h"
#include "runtime/support/error.h"
#include "runtime/support/per_thread.h"

namespace reamp::runtime {
namespace {

class Scratch {
public:
  char* atLeast(uint64_t size) {
    if (size > size_) {
      buffer_ = std::make_unique<HostBuffer>(size);
      size_ = size;
    }
    return buffer_->host;
  }

private:
  std::unique_ptr<HostBuffer> buffer_;
  uint64_t size_ = 0;
};

class HostStream final : public SynchronousStream {
public:
  explicit HostStream(HostDevice& device) : device_(device) {}

  void upload(HostMemory from, Buffer& to, std::span<const Transfer> transfers) override {
    copyAll(from.data, to.host, transfers);
  }
  void download(Buffer& from, HostMemory to, std::span<const Transfer> transfers, Completion) override {
    copyAll(from.host, to.data, transfers);
  }
  void copy(Buffer& from, Buffer& to, std::span<const Transfer> transfers) override {
    copyAll(from.host, to.host, transfers);
  }
  void launch(const Launch& launch) override { device_.run(launch); }

private:
  static void copyAll(const char* from, char* to, std::span<const Transfer> transfers) {
    for (const Transfer& transfer : transfers)
      copyOnHost(from, to, transfer);
  }

  HostDevice& device_;
};

DeviceInfo withHostTraits(DeviceInfo info) {
  info.version = REAMP_VERSION_MAJOR << 16 | REAMP_VERSION_MINOR;
  info.isEmulated = true;
  info.supportsCpuAccess = true;
  info.isSynchronous = true;
  info.reachesStaging = true;
  return info;
}

} // namespace

HostBuffer::HostBuffer(uint64_t size) {
  host = static_cast<char*>(os::allocateAligned(size, kBufferAlignment));
  if (!host)
    fail(REAMP_OUT_OF_MEMORY, "cannot allocate ", size, " bytes of host memory");
  address = reinterpret_cast<uintptr_t>(host);
}

HostBuffer::~HostBuffer() {
  os::freeAligned(host);
}

NativeCode nativeCodeOf(const reamp_kernel& kernel, const image::KernelImage& image,
                        const image::Code& code) {
  if (!kernel.native_code || !kernel.native_code[code.nativeIndex])
    fail(REAMP_FAILED, "the machine code of the kernel at ", image.file, ":", image.line, " is missing");
  return kernel.native_code[code.nativeIndex];
}

void HostProgram::run(const char* arguments, const image::Box& work) const {
  const uint64_t scratch =
      code_.groupScratchSize == 0 ? code_.scratchSize : image::scratchBytes(image_, code_, arguments);
  entry_(arguments, &work, scratch == 0 ? nullptr : perThread<Scratch>().atLeast(scratch));
}

HostDevice::HostDevice(DeviceInfo info) : Device(withHostTraits(std::move(info))) {}

std::unique_ptr<Buffer> HostDevice::allocate(uint64_t size) {
  return std::make_unique<HostBuffer>(size);
}

std::unique_ptr<Stream> HostDevice::createStream() {
  return std::make_unique<HostStream>(*this);
}

std::unique_ptr<Program> HostDevice::load(const reamp_kernel& kernel, const image::KernelImage& image,
                                          const image::Code& code) {
  return std::make_unique<HostProgram>(reinterpret_cast<image::CpuEntry>(nativeCodeOf(kernel, image, code)),
                                       image, code);
}

void HostDevice::run(const Launch& launch) {
  static_cast<const HostProgram&>(launch.program)
      .run(launch.arguments, image::wholeLaunch(launch.image, launch.arguments));
}

} // namespace reamp::runtime
