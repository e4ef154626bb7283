#pragma once

#include "runtime/core/accelerator.h"
#include "runtime/core/data_history.h"

namespace reamp::runtime {

/// One piece of memory that data can move to and from: the program's own, or a block from a pool.
class Storage {
public:
  Storage() = default;
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  ~Storage();

  void wrap(const void* data) { host_ = static_cast<char*>(const_cast<void*>(data)); }
  void allocate(Accelerator& owner, uint64_t size);
  void allocateStaging(Accelerator& owner, uint64_t size);
  void adopt(Accelerator& owner, std::unique_ptr<Buffer> buffer);

  bool exists() const { return host_ || block_.buffer; }
  /// Null unless the host can use the memory directly.
  char* host() const { return host_; }
  Buffer* buffer() const { return block_.buffer.get(); }
  uint64_t address() const { return host_ ? reinterpret_cast<uintptr_t>(host_) : block_.buffer->address; }
  PendingUses& uses() { return block_.uses; }

  /// Copies into `to`, after all earlier uses of either. The commands go to `preferred` if they can. With
  /// Completion::Now, bytes for host memory have arrived on return.
  void copyTo(Storage& to, std::span<const Transfer> transfers, Queue* preferred, Completion completion,
              const Cargo& cargo);

  /// Returns false if the device has no command for it.
  bool fill(uint64_t offset, uint64_t size, char byte, Queue& preferred);

private:
  void take(Accelerator& owner, BufferPool& pool, uint64_t size);
  Queue& chooseQueue(Queue* preferred);
  HostMemory hostMemoryFor(const Queue& queue) const;
  /// The host's for staging memory too.
  const DeviceInfo& place() const;
  trace::Label describeCopy(const Storage& to, std::span<const Transfer> transfers, const Cargo& cargo) const;

  void uploadTo(Storage& to, std::span<const Transfer> transfers, Queue& queue, const Cargo& cargo);
  void downloadTo(Storage& to, std::span<const Transfer> transfers, Queue& queue, Completion completion,
                  const Cargo& cargo);
  void relayTo(Storage& to, std::span<const Transfer> transfers, Queue* preferred, const Cargo& cargo);

  BufferPool::Block block_;
  BufferPool* pool_ = nullptr;
  Accelerator* owner_ = nullptr;
  char* host_ = nullptr;
};

} // namespace reamp::runtime
