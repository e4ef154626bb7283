#include "runtime/core/accelerator.h"

#include "os/os.h"
#include "runtime/device/host_device.h"
#include "runtime/support/error.h"

namespace reamp::runtime {
namespace {

std::unique_ptr<Device> makeHostMemory() {
  DeviceInfo info;
  info.path = "cpu";
  info.description = "CPU accelerator";
  info.supportsDouble = false;
  info.supportsLimitedDouble = false;
  info.defaultCpuAccess = REAMP_ACCESS_READ_WRITE;
  info.poolLimit = kHostPoolLimit;
  info.worksInPlace = true;
  return std::make_unique<HostDevice>(std::move(info));
}

} // namespace

Accelerator::Accelerator(Device& device, Accelerator* listed)
    : device_(device), listed_(listed), memory_(device, BufferPool::Kind::Device),
      stagingMemory_(device, BufferPool::Kind::Staging) {}

Accelerator::Accelerator(std::unique_ptr<Device> device, bool posesAsGpu) : Accelerator(*device, this) {
  owned_ = std::move(device);
  const DeviceInfo& own = info();
  uint64_t memory = posesAsGpu && own.dedicatedMemory == 0 ? os::physicalMemory() : own.dedicatedMemory;
  publicInfo_.path = own.path.c_str();
  publicInfo_.amp_path = (own.ampPath.empty() || posesAsGpu ? own.path : own.ampPath).c_str();
  publicInfo_.description = own.description.c_str();
  publicInfo_.dedicated_memory_kb = memory / 1024;
  publicInfo_.version = own.version;
  publicInfo_.runs_kernels = runsKernels();
  publicInfo_.is_emulated = own.isEmulated && !posesAsGpu;
  publicInfo_.has_display = own.hasDisplay;
  publicInfo_.supports_double_precision = own.supportsDouble;
  publicInfo_.supports_limited_double_precision = own.supportsLimitedDouble;
  publicInfo_.supports_cpu_shared_memory = own.supportsCpuAccess;
}

Accelerator& Accelerator::host() {
  static auto* instance = new Accelerator(makeHostMemory());
  return *instance;
}

std::unique_ptr<Queue> Accelerator::createQueue(Device::Lease lease, reamp_queuing_mode mode,
                                                bool isTimeoutDisabled) {
  if (mode != REAMP_QUEUING_IMMEDIATE && mode != REAMP_QUEUING_AUTOMATIC)
    fail(REAMP_INVALID_ARGUMENT, static_cast<int>(mode), " is not a queuing_mode");
  if (lease.device == &device_)
    return std::make_unique<Queue>(*this, mode, isTimeoutDisabled);
  std::lock_guard lock(mutex_);
  Accelerator*& sibling = siblings_[lease.device];
  if (!sibling) {
    sibling = new Accelerator(*lease.device, this);
    freePooledMemory(); // A device that was lost would keep it for ever.
  }
  return std::make_unique<Queue>(*sibling, mode, isTimeoutDisabled, std::move(lease.hold));
}

reamp_access Accelerator::defaultCpuAccess() const {
  reamp_access fixed = fixedCpuAccess_;
  return fixed == REAMP_ACCESS_AUTO ? info().defaultCpuAccess : fixed;
}

bool Accelerator::setDefaultCpuAccess(reamp_access access) {
  checkCpuAccess(access);
  reamp_access open = REAMP_ACCESS_AUTO;
  return fixedCpuAccess_.compare_exchange_strong(open, access == open ? info().defaultCpuAccess : access);
}

reamp_access Accelerator::resolveCpuAccess(reamp_access access) {
  checkCpuAccess(access);
  if (access != REAMP_ACCESS_AUTO)
    return access;
  setDefaultCpuAccess(REAMP_ACCESS_AUTO);
  return fixedCpuAccess_;
}

void Accelerator::checkCpuAccess(reamp_access access) const {
  if (access == REAMP_ACCESS_AUTO || access == REAMP_ACCESS_NONE)
    return;
  if (access > REAMP_ACCESS_READ_WRITE)
    fail(REAMP_INVALID_ARGUMENT, access, " is not an access_type");
  if (!info().supportsCpuAccess)
    fail(REAMP_UNSUPPORTED, info().path, " shares no memory with the CPU, so an array there must have ",
         "access_type_none or access_type_auto");
}

void Accelerator::freePooledMemory() {
  memory_.trim();
  stagingMemory_.trim();
  for (auto [device, sibling] : siblings_)
    if (sibling)
      sibling->freePooledMemory();
}

void Accelerator::reset() {
  fixedCpuAccess_ = REAMP_ACCESS_AUTO;
  {
    std::lock_guard lock(mutex_);
    freePooledMemory();
  }
  defaultQueue_.finish();
}

} // namespace reamp::runtime
