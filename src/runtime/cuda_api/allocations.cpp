#include "runtime/cuda_api/allocations.h"

#include "os/os.h"

namespace reamp::runtime::cuda_api {
namespace {

std::unique_ptr<Source> makeSource(Gpu& gpu, bool isOnHost, uint64_t size, void* host) {
  Queue& queue = gpu.accelerator().defaultQueue();
  if (host)
    return Source::overHost(host, size, true);
  // A system that overcommits would grant any size.
  if (size > gpu.totalMemory() && !isOnHost)
    fail(REAMP_OUT_OF_MEMORY, "cannot allocate ", size, " bytes on a device that has ", gpu.totalMemory());
  // With a gap, the end of one allocation is never the start of another.
  const uint64_t padded = std::max(size, size + sizeof(uint32_t));
  return isOnHost ? Source::staging(Accelerator::host().defaultQueue(), queue, padded)
                  : Source::array(queue, padded, REAMP_ACCESS_NONE);
}

} // namespace

Allocation::Allocation(Gpu& gpu, Kind kind, uint64_t size, void* host)
    : gpu_(gpu), kind_(kind), size_(size), source_(makeSource(gpu, isOnHost(), size, host).release()) {
  if (isOnHost())
    returnToHost();
  address_ = source_->replicaAt(source_->home()).storage.address();
  if (address_ != 0)
    return;
  void* pages = os::allocatePages(source_->size(), os::Pages::Inaccessible);
  if (!pages)
    fail(REAMP_OUT_OF_MEMORY, "cannot find addresses for ", size, " bytes");
  address_ = addressOf(pages);
  isAddressReserved_ = true;
}

Allocation::~Allocation() {
  if (isAddressReserved_)
    os::freePages(pointer(), source_->size());
}

Pointee Allocation::pointee(uint64_t address, const Gpu& user, bool usesAddresses) const {
  const DeviceInfo& device = user.accelerator().info();
  const bool isReached =
      isOnHost() && (device.isSynchronous || (device.reachesStaging && !isProgramMemory() && &user == &gpu_));
  // A GPU reads pinned memory over the bus, as CUDA has it. `checked` sees more in a copy of its own.
  const bool staysOnHost = isReached && (usesAddresses || (kind_ == Kind::Pinned && !device.isSynchronous));
  return {source_.get(), address - address_, size_, address, staysOnHost};
}

void Allocation::returnToHost() const {
  const trace::Call call(trace::Cause::Access);
  std::lock_guard lock(*source_);
  source_->acquireOnHost(Layout::ofBytes(0, source_->size()), Access::Write);
}

Allocations& Allocations::all() {
  static auto* instance = new Allocations;
  return *instance;
}

SharedAllocation Allocations::add(Gpu& gpu, Allocation::Kind kind, uint64_t size, void* host) {
  gpu.checkHealth();
  auto fresh = std::make_shared<const Allocation>(gpu, kind, size, host);
  std::lock_guard lock(mutex_);
  return byAddress_[fresh->address()] = fresh;
}

SharedAllocation Allocations::find(uint64_t address, bool mayBeEnd) {
  std::lock_guard lock(mutex_);
  auto found = byAddress_.upper_bound(address);
  if (found == byAddress_.begin())
    return nullptr;
  --found;
  return address - found->first < found->second->size() + (mayBeEnd ? 1 : 0) ? found->second : nullptr;
}

bool Allocations::overlaps(uint64_t address, uint64_t size) {
  if (find(address))
    return true;
  std::lock_guard lock(mutex_);
  const auto next = byAddress_.lower_bound(address);
  return next != byAddress_.end() && next->first - address < size;
}

void Allocations::remove(const SharedAllocation& allocation) {
  std::scoped_lock lending(lendingMutex_);
  lent_.erase(allocation);
  std::lock_guard lock(mutex_);
  byAddress_.erase(allocation->address());
}

std::vector<SharedAllocation> Allocations::list() {
  std::lock_guard lock(mutex_);
  std::vector<SharedAllocation> listed;
  listed.reserve(byAddress_.size());
  for (const auto& [address, allocation] : byAddress_)
    listed.push_back(allocation);
  return listed;
}

void Allocations::noteLent(const SharedAllocation& allocation) {
  std::lock_guard lock(lendingMutex_);
  lent_.insert(allocation);
}

// Another thread's synchronisation must not return before the data is back, so the lock is kept.
void Allocations::reclaimLent() {
  std::lock_guard lock(lendingMutex_);
  for (; !lent_.empty(); lent_.erase(lent_.begin()))
    (*lent_.begin())->returnToHost();
}

} // namespace reamp::runtime::cuda_api
