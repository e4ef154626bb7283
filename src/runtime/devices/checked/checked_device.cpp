#include "runtime/devices/checked/checked_device.h"

#include "runtime/device/host_device.h"
#include "runtime/devices/checked/scheduler.h"
#include "runtime/devices/checked/watched_memory.h"

namespace reamp::runtime {
namespace {

using checked::WatchedMemory;

WatchedMemory& watched(Buffer& buffer) {
  return static_cast<WatchedMemory&>(buffer);
}

class CheckedStream final : public SynchronousStream {
public:
  void upload(HostMemory from, Buffer& to, std::span<const Transfer> transfers) override {
    for (const Transfer& transfer : transfers)
      watched(to).upload(from.data, transfer);
  }
  void download(Buffer& from, HostMemory to, std::span<const Transfer> transfers, Completion) override {
    for (const Transfer& transfer : transfers)
      copyOnHost(watched(from).data(), to.data, transfer);
  }
  void copy(Buffer& from, Buffer& to, std::span<const Transfer> transfers) override {
    for (const Transfer& transfer : transfers)
      watched(to).copy(watched(from), transfer);
  }
  void launch(const Launch& launch) override { checked::runChecked(launch); }
};

class CheckedDevice final : public HostDevice {
public:
  using HostDevice::HostDevice;

  std::unique_ptr<Buffer> allocate(uint64_t size) override {
    return std::make_unique<WatchedMemory>(size, checked::Fences::OfBuffers);
  }
  std::unique_ptr<Stream> createStream() override { return std::make_unique<CheckedStream>(); }
  std::unique_ptr<Program> load(const reamp_kernel& kernel, const image::KernelImage& image,
                                const image::Code& code) override {
    return std::make_unique<checked::CheckedProgram>(
        reinterpret_cast<image::checked::Entry>(nativeCodeOf(kernel, image, code)), code);
  }
};

} // namespace

DeviceList openChecked() {
  DeviceInfo info;
  info.path = "checked";
  info.ampPath = "direct3d\\ref";
  info.description = "Reamp checked CPU (one thread, separate memory)";
  info.targets = {image::Target::Checked};
  // Its pool stays empty, since a buffer that was used before would not be unset.
  DeviceList devices;
  devices.push_back(std::make_unique<CheckedDevice>(std::move(info)));
  return devices;
}

} // namespace reamp::runtime
