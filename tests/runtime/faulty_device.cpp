#include "faulty_device.h"

#include "runtime/device/host_device.h"
#include "runtime/support/error.h"

namespace reamp::test {
namespace {

using namespace runtime;

class Alive {
public:
  explicit Alive(Faults& faults) : count_(faults.liveObjects) { ++count_; }
  Alive(const Alive&) = delete;
  ~Alive() { --count_; }

private:
  int& count_;
};

class FaultyDevice final : public Device {
public:
  explicit FaultyDevice(Faults& faults) : Device(describe()), faults_(faults) {}

  std::unique_ptr<Buffer> allocate(uint64_t size) override {
    attempt("allocate", REAMP_OUT_OF_MEMORY);
    return std::make_unique<Memory>(faults_, size);
  }

  std::unique_ptr<Buffer> allocateStaging(uint64_t size) override {
    std::unique_ptr<Buffer> buffer = allocate(size);
    buffer->host = bytesOf(*buffer);
    return buffer;
  }

  std::unique_ptr<Stream> createStream() override {
    attempt("create a stream");
    return std::make_unique<Commands>(*this);
  }

  std::unique_ptr<Program> load(const reamp_kernel& kernel, const image::KernelImage& image,
                                const image::Code& code) override {
    attempt("load");
    return std::make_unique<HostProgram>(reinterpret_cast<image::CpuEntry>(nativeCodeOf(kernel, image, code)),
                                         image, code);
  }

  Lease connect(bool) override {
    if (isLost_ && !successor_)
      successor_ = std::make_unique<FaultyDevice>(faults_);
    return isLost_ ? successor_->connect(false) : Lease{this, nullptr};
  }

private:
  struct Memory final : Buffer {
    Memory(Faults& faults, uint64_t size) : alive(faults), bytes(size, 0x5a) {
      address = reinterpret_cast<uint64_t>(bytes.data());
    }

    Alive alive;
    std::vector<char> bytes;
  };

  struct Point final : Fence {
    explicit Point(FaultyDevice& device) : device(device) {}
    bool wait(uint64_t) override { return device.attempt("wait", REAMP_DEVICE_REMOVED), true; }

    FaultyDevice& device;
    Alive alive{device.faults_};
  };

  struct Commands final : Stream {
    explicit Commands(FaultyDevice& device) : device(device) {}

    void upload(HostMemory from, Buffer& to, std::span<const Transfer> transfers) override {
      move("upload", from.data, bytesOf(to), transfers);
    }
    void download(Buffer& from, HostMemory to, std::span<const Transfer> transfers, Completion) override {
      move("download", bytesOf(from), to.data, transfers);
    }
    void copy(Buffer& from, Buffer& to, std::span<const Transfer> transfers) override {
      move("copy", bytesOf(from), bytesOf(to), transfers);
    }

    void launch(const Launch& launch) override {
      image::Box work = image::wholeLaunch(launch.image, launch.arguments);
      work.end[0] = device.faults_.countdown > 0 ? work.end[0] : 1;
      if (!device.isLost_)
        static_cast<const HostProgram&>(launch.program).run(launch.arguments, work);
      device.attempt("launch");
    }

    std::shared_ptr<Fence> mark() override { return std::make_shared<Point>(device); }
    void waitFor(Fence&) override { device.attempt("order"); }
    void flush() override { ++device.faults_.flushes; }
    void finish() override { device.attempt("wait", REAMP_DEVICE_REMOVED); }

    void move(const char* operation, const char* from, char* to, std::span<const Transfer> transfers) {
      if (!device.isLost_)
        copyOnHost(from, to, {sizeof(uint32_t), 1, 1, transfers[0].from, transfers[0].to});
      device.attempt(operation);
      for (const Transfer& transfer : transfers)
        copyOnHost(from, to, transfer);
    }

    FaultyDevice& device;
    Alive alive{device.faults_};
  };

  static DeviceInfo describe() {
    DeviceInfo info;
    info.path = "faulty:0";
    info.poolLimit = 1 << 20;
    info.batchesCommands = true;
    info.targets = {image::Target::Sse2};
    return info;
  }

  static char* bytesOf(Buffer& buffer) { return static_cast<Memory&>(buffer).bytes.data(); }

  void attempt(const char* operation, reamp_status status = REAMP_FAILED) {
    if (!isLost_ && faults_.countdown-- > 0)
      return;
    isLost_ |= faults_.losesDevice || status == REAMP_DEVICE_REMOVED;
    status = isLost_ ? REAMP_DEVICE_REMOVED : status;
    if (faults_.firstFailure.empty())
      faults_.firstFailure = operation;
    faults_.status = status;
    fail(status, "faulty:0 could not ", operation);
  }

  Faults& faults_;
  bool isLost_ = false;
  std::unique_ptr<FaultyDevice> successor_;
};

} // namespace

std::unique_ptr<runtime::Device> makeFaultyDevice(Faults& faults) {
  return std::make_unique<FaultyDevice>(faults);
}

} // namespace reamp::test
