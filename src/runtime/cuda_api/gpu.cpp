#include "runtime/cuda_api/gpu.h"

#include "os/os.h"
#include "runtime/support/thread_pool.h"

#include <algorithm>

namespace reamp::runtime::cuda_api {
namespace {

struct AttributeRow {
  int number;
  int value;
  bool isAskedOfGpu;
};

#define REAMP_ROW(name, number, value, isAskedOfGpu) {number, value, (isAskedOfGpu) != 0},
constexpr AttributeRow kAttributes[] = {REAMP_CUDA_ATTRIBUTES(REAMP_ROW)};
#undef REAMP_ROW

thread_local Gpu* currentGpu = nullptr;

Accelerator& defaultAccelerator() {
  try {
    Accelerator& accelerator = registry().useDefault();
    if (!accelerator.runsKernels())
      runtime::fail(REAMP_UNSUPPORTED, "the default device is '", accelerator.info().path,
                    "', which runs no kernels");
    return accelerator;
  } catch (const Error& error) {
    refuse(cudaErrorNoDevice, error.what());
  }
}

} // namespace

Gpu& Gpu::first() {
  static auto* gpu = new Gpu(0, defaultAccelerator());
  return *gpu;
}

const std::vector<Gpu*>& Gpu::all() {
  static const auto* gpus = [] {
    auto found = std::make_unique<std::vector<Gpu*>>(1, &first());
    const DeviceInfo& own = first().accelerator().info();
    if (!own.isEmulated)
      for (Accelerator* other : registry().list(REAMP_LIST_AMP))
        if (const DeviceInfo& info = other->info(); !info.isEmulated && !info.hardwareId.empty() &&
                                                    !own.hardwareId.empty() &&
                                                    info.hardwareId != own.hardwareId)
          found->push_back(new Gpu(static_cast<int>(found->size()), *other));
    return found.release();
  }();
  return *gpus;
}

int Gpu::count() {
  return static_cast<int>(all().size());
}

Gpu& Gpu::at(int number) {
  if (number == 0)
    return first();
  if (number < 0 || number >= count())
    refuse(cudaErrorInvalidDevice, "there is no device ", number, ", but only ", count());
  return *all()[number];
}

Gpu& Gpu::current() {
  return *(currentGpu ? currentGpu : currentGpu = &first());
}

Gpu* Gpu::currentIfOpen() {
  return currentGpu;
}

void Gpu::makeCurrent() {
  currentGpu = this;
}

int Gpu::attribute(cudaDeviceAttr which) const {
  const auto* row = std::ranges::find(kAttributes, which, &AttributeRow::number);
  if (row == std::end(kAttributes))
    refuse(cudaErrorInvalidValue, "there is no device attribute ", static_cast<int>(which));
  if (which == cudaDevAttrMultiProcessorCount && accelerator_.info().isSynchronous)
    return static_cast<int>(usableThreads());
  return row->isAskedOfGpu ? accelerator_.device().cudaAttribute(which).value_or(row->value) : row->value;
}

uint64_t Gpu::totalMemory() const {
  const uint64_t own = accelerator_.info().dedicatedMemory;
  return own != 0 ? own : os::physicalMemory();
}

void Gpu::fail(const Error& error) {
  if (failure_)
    return;
  // It is never freed, since another thread may be throwing it.
  auto* copy = new Error(error);
  if (const Error* none = nullptr; !failure_.compare_exchange_strong(none, copy))
    delete copy;
}

void Gpu::checkHealth() const {
  if (const Error* failure = failure_.load(std::memory_order_acquire)) [[unlikely]]
    throw Error(*failure);
}

} // namespace reamp::runtime::cuda_api
