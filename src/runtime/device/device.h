// What a back end implements. Coherence, ordering between queues, pooling, argument blocks and the choice of
// code are all in the core, so a device knows neither AMP nor another device.
//
// Every operation may be called from several threads at once, and reports a failure by throwing Error.
#pragma once

#include "image/kernel_image.h"
#include "runtime/device/transfer.h"

#include <reamp/runtime.h>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace reamp::runtime {

/// A PCI vendor.
constexpr uint32_t kNvidia = 0x10de;

struct DeviceInfo {
  std::string path;
  std::string ampPath; ///< The name that the device had on Windows, if any.
  std::string description;
  std::string hardwareId; ///< Equal for one GPU under several drivers. Empty if unknown.
  uint32_t vendorId = 0;  ///< As on the PCI bus.
  uint32_t version = 0;
  uint64_t dedicatedMemory = 0; ///< In bytes.
  uint64_t poolLimit = 0;       ///< The most bytes of released buffers that are worth keeping.

  std::vector<image::Target> targets; ///< The code that it runs, best first.

  bool isEmulated = false;
  bool isIntegrated = false; ///< A GPU whose memory is part of the host's.
  bool hasDisplay = false;
  bool supportsDouble = true;
  bool supportsLimitedDouble = true;
  bool supportsCpuAccess = false;
  reamp_access defaultCpuAccess = REAMP_ACCESS_NONE;

  /// Its commands have finished when their calls return.
  bool isSynchronous = false;
  /// Its kernels use the host's copy of the data, so it needs none of its own. Implies `isSynchronous`.
  bool worksInPlace = false;
  /// Its kernels can use its staging memory, at the host's addresses.
  bool reachesStaging = false;
  bool hasFill = false;
  /// Its commands may not start before a flush, and a flush waits for no other thread's lock.
  bool batchesCommands = false;
  /// The program may see its buffers, so each has just the size asked for. The driver itself keeps a buffer
  /// until its commands have finished.
  bool sharesBuffers = false;
};

/// As CUDA promises.
constexpr uint64_t kBufferAlignment = 256;

/// The core destroys a buffer only after the commands that use it have finished.
class Buffer {
public:
  virtual ~Buffer() = default;

  /// For a device that looks for a missing `refresh`: these bytes now equal the program's, which should stay
  /// as they are. With null, they may change.
  virtual void mirror(const char* /*programMemory*/, std::span<const Transfer>) {}

  /// What the core adds a view's origin to for SlotBinding::address: 0 on a device without addresses.
  uint64_t address = 0;
  /// Set if the core may use the memory directly: for staging buffers, and on `simd`.
  char* host = nullptr;
  /// Set once the program can reach the memory through another API. Equal for buffers that are one memory.
  const void* sharedIdentity = nullptr;
};

/// A point in a stream. It is reached without any further call.
class Fence {
public:
  virtual ~Fence() = default;

  /// Returns whether the commands before it finished within the time, which may be REAMP_WAIT_FOREVER.
  virtual bool wait(uint64_t nanoseconds) = 0;
};

/// A fence at which the device reads its own clock.
class Timestamp : public Fence {
public:
  /// In nanoseconds. Both belong to one device, and have been reached.
  virtual int64_t since(const Timestamp& earlier) const = 0;
};

/// A device that batches must not leave time between a Begin, the command and its End.
enum class Edge { Alone, Begin, End };

/// One image::Code, ready to run. It lasts as long as the process.
class Program {
public:
  virtual ~Program() = default;

  /// What a driver's compiler has decided. 0 where that is unknown.
  uint32_t mostThreads = 0;
  uint32_t registers = 0;
};

/// Data that a kernel may find through an address in memory.
struct Reachable {
  uint64_t address;
  uint64_t size;
  Buffer* buffer; ///< Null for the host's memory.
};

struct Launch {
  const image::KernelImage& image;
  const Program& program;
  /// The finished argument block. It is padded to kArgumentAlignment, may be changed, and ends with the call.
  char* arguments;
  /// One for each slot, and equal for slots that share a source. Null for a slot that the kernel does not
  /// touch, and for the host's memory.
  std::span<Buffer* const> buffers;
  /// On a CPU: faster code for LaunchHeader::interior, if any.
  const Program* interiorProgram = nullptr;
  /// Apart from the slots, and sorted by address.
  std::span<const Reachable> reachable = {};
};

/// Host memory in a transfer.
struct HostMemory {
  char* data = nullptr;
  Buffer* staging = nullptr; ///< Set if `data` is the start of a buffer from this device's allocateStaging.
};

enum class Completion { Now, Later };

/// Commands that run in the order of their calls. It is destroyed when the core has no more use for it, which
/// need not be after they have finished.
class Stream {
public:
  virtual ~Stream() = default;

  /// `from` has been read when the call returns, unless it is staging memory.
  virtual void upload(HostMemory from, Buffer& to, std::span<const Transfer> transfers) = 0;
  virtual void download(Buffer& from, HostMemory to, std::span<const Transfer> transfers,
                        Completion completion) = 0;
  /// The buffers may be the same, but then the bytes are not. `from` may be of a device that this one
  /// reaches.
  virtual void copy(Buffer& from, Buffer& to, std::span<const Transfer> transfers) = 0;
  /// Only with DeviceInfo::hasFill.
  virtual void fill(Buffer&, uint64_t /*offset*/, uint64_t /*size*/, char /*byte*/) {}
  virtual void launch(const Launch& launch) = 0;

  /// Null if everything has finished.
  virtual std::shared_ptr<Fence> mark() = 0;
  /// Holds back later commands until a fence is reached, of this device or one that it reaches.
  virtual void waitFor(Fence& fence) = 0;
  /// Starts what has been batched.
  virtual void flush() = 0;
  virtual void finish() = 0;

  /// Null if the device has no clock.
  virtual std::unique_ptr<Timestamp> stamp(Edge) { return nullptr; }
};

/// Constructing one must be cheap, since listing devices does it. It lasts as long as the process.
class Device {
public:
  explicit Device(DeviceInfo info) : info_(std::move(info)) {}
  virtual ~Device() = default;

  const DeviceInfo& info() const { return info_; }

  /// Aligned to kBufferAlignment, with any contents.
  virtual std::unique_ptr<Buffer> allocate(uint64_t size) = 0;
  /// Host memory that this device transfers fastest.
  virtual std::unique_ptr<Buffer> allocateStaging(uint64_t size) = 0;
  virtual std::unique_ptr<Stream> createStream() = 0;
  virtual std::unique_ptr<Program> load(const reamp_kernel& kernel, const image::KernelImage& image,
                                        const image::Code& code) = 0;

  /// For code that assumes image::FittingTile: what the launch asks too much, or nothing.
  virtual std::string describeTileExcess(const image::KernelImage&, const image::Code&,
                                         const char* /*arguments*/) const {
    return "";
  }
  /// Whether it can copy from the other's memory by itself.
  virtual bool reaches(Device&) { return false; }
  /// An NVIDIA GPU's answer to cudaDeviceGetAttribute.
  virtual std::optional<int> cudaAttribute(int /*number*/) const { return std::nullopt; }
  virtual std::optional<uint64_t> unusedMemory() { return std::nullopt; }

  /// This device, or a sibling: the same GPU with a context and memory of its own. The object lasts as long
  /// as the process, but has that context only while `hold` or one of its buffers exists.
  struct Lease {
    Device* device = nullptr;
    std::shared_ptr<void> hold;
  };
  /// For a new queue.
  virtual Lease connect(bool /*isTimeoutDisabled*/) { return {this, nullptr}; }

  /// For a context that the program may use too: keeps other threads out until as many calls of `readmit`.
  virtual bool exclude(bool /*mayWait*/) { return true; }
  virtual void readmit() {}

private:
  DeviceInfo info_;
};

using DeviceList = std::vector<std::unique_ptr<Device>>;

/// A family of devices, whose paths are `name` or `name:N`.
struct Driver {
  std::string name;
  std::string alias; ///< The DeviceInfo::ampPath of its device, if any.
  bool isForGpus = false;
  /// Returns at least one device, or throws an Error that says why the driver is not usable.
  std::function<DeviceList()> open;

  // For a loader, which stands for many drivers and is slow to open.

  /// Whether opening it could add a real GPU to those that better drivers have found.
  std::function<bool(std::span<const DeviceInfo* const> found)> mayAddGpu = nullptr;
  /// After `open`: what is wrong with the drivers and devices that it left out. This may be slow.
  std::function<std::vector<std::string>()> omissions = nullptr;
};

} // namespace reamp::runtime
