#pragma once

#include "runtime/core/buffer_pool.h"

struct reamp_device {};

namespace reamp::runtime {

/// A device, and all that the core keeps for it. It lasts as long as the process.
class Accelerator final : public reamp_device {
public:
  /// With `posesAsGpu`, an emulator reports what makes programs that look for a GPU accept it.
  explicit Accelerator(std::unique_ptr<Device> device, bool posesAsGpu = false);

  /// AMP's `cpu` accelerator, which stands for host memory and runs no kernels.
  static Accelerator& host();

  /// The one that programs see, of which this may be a sibling.
  Accelerator& listed() const { return *listed_; }
  /// For the listed one. The queue belongs to the lease's device.
  std::unique_ptr<Queue> createQueue(Device::Lease lease, reamp_queuing_mode mode, bool isTimeoutDisabled);

  Device& device() const { return device_; }
  const DeviceInfo& info() const { return device_.info(); }
  const reamp_device_info& publicInfo() const { return publicInfo_; }
  bool runsKernels() const { return !info().targets.empty(); }

  /// Whether its queues can read the other's buffers, and wait for its fences.
  bool reaches(Accelerator& other) { return &other == this || device_.reaches(other.device_); }

  /// Grows with time. Threads that ask at once may get the same.
  uint64_t countUse() {
    const uint64_t count = uses_.load(std::memory_order_relaxed) + 1;
    uses_.store(count, std::memory_order_relaxed);
    return count;
  }

  Queue& defaultQueue() { return defaultQueue_; }
  BufferPool& memory() { return memory_; }
  BufferPool& stagingMemory() { return stagingMemory_; }

  reamp_access defaultCpuAccess() const;
  bool setDefaultCpuAccess(reamp_access access);
  /// Checks an allocation's access type. For REAMP_ACCESS_AUTO it returns the default, and fixes that.
  reamp_access resolveCpuAccess(reamp_access access);

  /// Finishes the default queue, frees pooled memory, and forgets the default access type.
  void reset();

private:
  Accelerator(Device& device, Accelerator* listed);

  /// Its own and its siblings'. It needs the lock.
  void freePooledMemory();
  void checkCpuAccess(reamp_access access) const;

  std::unique_ptr<Device> owned_; ///< Null for a sibling.
  Device& device_;
  Accelerator* listed_;
  reamp_device_info publicInfo_{};
  Queue defaultQueue_{*this, REAMP_QUEUING_AUTOMATIC};
  BufferPool memory_;
  BufferPool stagingMemory_;
  std::atomic<uint64_t> uses_{0};
  std::atomic<reamp_access> fixedCpuAccess_{REAMP_ACCESS_AUTO};
  ForkSafeMutex& mutex_ = ForkSafeMutex::create();
  std::map<Device*, Accelerator*> siblings_;
};

} // namespace reamp::runtime
