// CUDA names memory by addresses, and the core by sources. This table leads from the one to the other.
#pragma once

#include "runtime/core/argument_block.h"
#include "runtime/cuda_api/gpu.h"

#include <map>
#include <set>

namespace reamp::runtime::cuda_api {

class Allocation {
public:
  enum class Kind { Device, Variable, Managed, Pinned, Registered, ManagedVariable };

  /// Registered memory and a managed variable are the program's own, at `host`.
  Allocation(Gpu& gpu, Kind kind, uint64_t size, void* host = nullptr);
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation();

  Gpu& gpu() const { return gpu_; }
  Kind kind() const { return kind_; }
  uint64_t address() const { return address_; }
  void* pointer() const { return std::bit_cast<void*>(address_); }
  uint64_t size() const { return size_; }
  Source& source() const { return *source_; }

  bool isOnHost() const { return kind_ != Kind::Device && kind_ != Kind::Variable; }
  bool isProgramMemory() const { return kind_ == Kind::Registered || kind_ == Kind::ManagedVariable; }

  /// For a kernel on `user`, which may also come upon the address in memory.
  Pointee pointee(uint64_t address, const Gpu& user, bool usesAddresses) const;

  /// Waits for the devices, and gives the host the right to read and write.
  void returnToHost() const;

private:
  Gpu& gpu_;
  Kind kind_;
  uint64_t size_;
  SourceReference source_;
  uint64_t address_ = 0;
  bool isAddressReserved_ = false; ///< On a device without addresses, it lies in pages that nothing can use.
};

using SharedAllocation = std::shared_ptr<const Allocation>;

class Allocations {
public:
  static Allocations& all();

  SharedAllocation add(Gpu& gpu, Allocation::Kind kind, uint64_t size, void* host = nullptr);
  /// Null unless the address lies in one or, if `mayBeEnd`, just after it.
  SharedAllocation find(uint64_t address, bool mayBeEnd = false);
  bool overlaps(uint64_t address, uint64_t size);
  void remove(const SharedAllocation& allocation);
  /// In the order of their addresses.
  std::vector<SharedAllocation> list();

  /// A launch may have given a device the only valid copy of this memory of the host's.
  void noteLent(const SharedAllocation& allocation);
  /// What every synchronisation ends with.
  void reclaimLent();

private:
  ForkSafeMutex& mutex_ = ForkSafeMutex::create();
  std::map<uint64_t, SharedAllocation> byAddress_;
  ForkSafeMutex& lendingMutex_ = ForkSafeMutex::create();
  std::set<SharedAllocation> lent_;
};

inline uint64_t addressOf(const void* pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

} // namespace reamp::runtime::cuda_api
