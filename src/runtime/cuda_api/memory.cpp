#include "runtime/cuda_api/allocations.h"
#include "runtime/cuda_api/streams.h"

#include <algorithm>

using namespace reamp::runtime;
using namespace reamp::runtime::cuda_api;

namespace {

using Kind = Allocation::Kind;

constexpr size_t kRowAlignment = 512;

void allocate(void** pointer, Kind kind, uint64_t size) {
  void*& result = required(pointer, "pointer") = nullptr;
  Gpu& gpu = Gpu::current();
  if (size != 0)
    result = Allocations::all().add(gpu, kind, size)->pointer();
}

size_t allocateRows(void** pointer, size_t width, size_t rows, size_t slices) {
  const size_t pitch = (width + kRowAlignment - 1) / kRowAlignment * kRowAlignment;
  size_t size = 0;
  if (pitch < width || __builtin_mul_overflow(pitch, rows, &size) ||
      __builtin_mul_overflow(size, slices, &size))
    size = SIZE_MAX;
  allocate(pointer, Kind::Device, size);
  return pitch;
}

// The core keeps the memory until the commands that use it have finished.
void release(void* pointer, std::initializer_list<Kind> kinds, cudaError_t otherwise) {
  const SharedAllocation allocation = Allocations::all().find(addressOf(pointer));
  if (!allocation || allocation->pointer() != pointer || std::ranges::count(kinds, allocation->kind()) == 0)
    refuse(otherwise, "the pointer is not the start of such an allocation, or has been freed");
  Allocations::all().remove(allocation);
  if (allocation->isProgramMemory())
    allocation->returnToHost();
  // CUDA waits for the device here, so programs may rely on having their managed memory back.
  Allocations::all().reclaimLent();
}

} // namespace

cudaError_t cudaMalloc(void** pointer, size_t size) {
  return respond([&] { allocate(pointer, Kind::Device, size); });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return respond([&] {
    size_t& result = required(pitch, "pitch");
    result = allocateRows(pointer, width, height, 1);
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  return respond([&] {
    cudaPitchedPtr& result = required(pointer, "pointer") = {nullptr, 0, extent.width, extent.height};
    result.pitch = allocateRows(&result.ptr, extent.width, extent.height, extent.depth);
  });
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned flags) {
  return respond([&] {
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
      refuse(cudaErrorInvalidValue, flags, " is not the flags of managed memory");
    allocate(pointer, Kind::Managed, size);
  });
}

cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t stream) {
  return respond([&] {
    CudaStream::of(stream);
    allocate(pointer, Kind::Device, size);
  });
}

cudaError_t cudaMallocHost(void** pointer, size_t size) {
  return cudaHostAlloc(pointer, size, cudaHostAllocDefault);
}

cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned flags) {
  return respond([&] {
    if (flags > (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
      refuse(cudaErrorInvalidValue, flags, " is not the flags of pinned memory");
    allocate(pointer, Kind::Pinned, size);
  });
}

cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned) {
  return respond([&] {
    if (!pointer || size == 0)
      refuse(cudaErrorInvalidValue, "there is no memory to register");
    if (Allocations::all().overlaps(addressOf(pointer), size))
      refuse(cudaErrorHostMemoryAlreadyRegistered, "some of the memory is known already");
    Allocations::all().add(Gpu::current(), Kind::Registered, size, pointer);
  });
}

cudaError_t cudaFree(void* pointer) {
  return respond([&] {
    Gpu& gpu = Gpu::current();
    if (pointer)
      release(pointer, {Kind::Device, Kind::Managed}, cudaErrorInvalidValue);
    gpu.checkHealth();
  });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  const cudaError_t error = respond([&] { CudaStream::of(stream); });
  return error == cudaSuccess ? cudaFree(pointer) : error;
}

cudaError_t cudaFreeHost(void* pointer) {
  return respond([&] {
    if (pointer)
      release(pointer, {Kind::Pinned}, cudaErrorInvalidValue);
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return respond([&] { release(pointer, {Kind::Registered}, cudaErrorHostMemoryNotRegistered); });
}

cudaError_t cudaHostGetDevicePointer(void** pointer, void* host, unsigned flags) {
  return respond([&] {
    const SharedAllocation allocation = Allocations::all().find(addressOf(host));
    if (!allocation || !allocation->isOnHost() || flags != 0)
      refuse(cudaErrorInvalidValue, "the memory is neither pinned nor registered, or the flags are not 0");
    required(pointer, "pointer") = host;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return respond([&] {
    constexpr int noDevice = -2;
    void* same = const_cast<void*>(pointer);
    cudaPointerAttributes& result =
        required(attributes, "attributes") = {cudaMemoryTypeUnregistered, noDevice, nullptr, same};
    if (const SharedAllocation found = Allocations::all().find(addressOf(pointer))) {
      const bool isManaged = found->kind() == Kind::Managed || found->kind() == Kind::ManagedVariable;
      result = {isManaged           ? cudaMemoryTypeManaged
                : found->isOnHost() ? cudaMemoryTypeHost
                                    : cudaMemoryTypeDevice,
                found->gpu().number(), same, found->isOnHost() ? same : nullptr};
    }
  });
}
