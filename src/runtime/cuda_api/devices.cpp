#include "runtime/cuda_api/streams.h"
#include "runtime/cuda_api/symbols.h"

using namespace reamp::runtime;
using namespace reamp::runtime::cuda_api;

namespace {

template <class Value>
struct Property {
  Value cudaDeviceProp::* field;
  cudaDeviceAttr attribute;
};

using Properties = cudaDeviceProp;

constexpr Property<size_t> kSizeProperties[] = {
    {&Properties::totalConstMem, cudaDevAttrTotalConstantMemory},
    {&Properties::sharedMemPerBlock, cudaDevAttrMaxSharedMemoryPerBlock},
    {&Properties::sharedMemPerBlockOptin, cudaDevAttrMaxSharedMemoryPerBlockOptin},
    {&Properties::sharedMemPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor},
    {&Properties::memPitch, cudaDevAttrMaxPitch},
    {&Properties::textureAlignment, cudaDevAttrTextureAlignment},
};

constexpr Property<int> kNumberProperties[] = {
    {&Properties::major, cudaDevAttrComputeCapabilityMajor},
    {&Properties::minor, cudaDevAttrComputeCapabilityMinor},
    {&Properties::multiProcessorCount, cudaDevAttrMultiProcessorCount},
    {&Properties::warpSize, cudaDevAttrWarpSize},
    {&Properties::clockRate, cudaDevAttrClockRate},
    {&Properties::memoryClockRate, cudaDevAttrMemoryClockRate},
    {&Properties::memoryBusWidth, cudaDevAttrGlobalMemoryBusWidth},
    {&Properties::l2CacheSize, cudaDevAttrL2CacheSize},
    {&Properties::maxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock},
    {&Properties::maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor},
    {&Properties::maxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor},
    {&Properties::regsPerBlock, cudaDevAttrMaxRegistersPerBlock},
    {&Properties::regsPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor},
    {&Properties::deviceOverlap, cudaDevAttrGpuOverlap},
    {&Properties::asyncEngineCount, cudaDevAttrAsyncEngineCount},
    {&Properties::concurrentKernels, cudaDevAttrConcurrentKernels},
    {&Properties::kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout},
    {&Properties::integrated, cudaDevAttrIntegrated},
    {&Properties::canMapHostMemory, cudaDevAttrCanMapHostMemory},
    {&Properties::unifiedAddressing, cudaDevAttrUnifiedAddressing},
    {&Properties::managedMemory, cudaDevAttrManagedMemory},
    {&Properties::computeMode, cudaDevAttrComputeMode},
    {&Properties::ECCEnabled, cudaDevAttrEccEnabled},
    {&Properties::isMultiGpuBoard, cudaDevAttrIsMultiGpuBoard},
    {&Properties::memoryPoolsSupported, cudaDevAttrMemoryPoolsSupported},
    {&Properties::pciBusID, cudaDevAttrPciBusId},
    {&Properties::pciDeviceID, cudaDevAttrPciDeviceId},
    {&Properties::pciDomainID, cudaDevAttrPciDomainId},
};

cudaDeviceProp propertiesOf(const Gpu& gpu) {
  cudaDeviceProp all{};
  gpu.accelerator().info().description.copy(all.name, sizeof all.name - 1);
  all.totalGlobalMem = gpu.totalMemory();
  for (auto [field, attribute] : kSizeProperties)
    all.*field = gpu.attribute(attribute);
  for (auto [field, attribute] : kNumberProperties)
    all.*field = gpu.attribute(attribute);
  for (int axis = 0; axis < 3; ++axis) {
    all.maxThreadsDim[axis] = gpu.attribute(static_cast<cudaDeviceAttr>(cudaDevAttrMaxBlockDimX + axis));
    all.maxGridSize[axis] = gpu.attribute(static_cast<cudaDeviceAttr>(cudaDevAttrMaxGridDimX + axis));
  }
  return all;
}

uint64_t unusedMemoryOf(Gpu& gpu) {
  gpu.accelerator().memory().trim();
  if (const std::optional<uint64_t> known = gpu.accelerator().device().unusedMemory())
    return *known;
  uint64_t unused = gpu.totalMemory();
  for (const SharedAllocation& allocation : Allocations::all().list())
    unused -= &allocation->gpu() == &gpu ? std::min(unused, allocation->size()) : 0;
  return unused;
}

} // namespace

cudaError_t cudaGetDeviceCount(int* count) {
  return respond([&] {
    int& result = required(count, "count") = 0;
    result = Gpu::count();
  });
}

cudaError_t cudaGetDevice(int* device) {
  return respond([&] { required(device, "device") = Gpu::current().number(); });
}

cudaError_t cudaSetDevice(int device) {
  return respond([&] { Gpu::at(device).makeCurrent(); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return respond([&] { required(properties, "properties") = propertiesOf(Gpu::at(device)); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return respond([&] { required(value, "value") = Gpu::at(device).attribute(attribute); });
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  return respond([&] { required(version, "version") = CUDART_VERSION; });
}

cudaError_t cudaDriverGetVersion(int* version) {
  return cudaRuntimeGetVersion(version);
}

cudaError_t cudaMemGetInfo(size_t* unused, size_t* total) {
  return respond([&] {
    if (unused)
      *unused = unusedMemoryOf(Gpu::current());
    if (total)
      *total = Gpu::current().totalMemory();
  });
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return respond([&] {
    Gpu::at(device);
    Gpu::at(peer);
    required(can, "can") = 0;
  });
}

cudaError_t cudaDeviceSynchronize() {
  return respond([] { synchronizeDevice(Gpu::current()); });
}

cudaError_t cudaDeviceReset() {
  return respond([] {
    Gpu& gpu = Gpu::current();
    guarded([&] { synchronizeDevice(gpu); }); // Its failures end here.
    for (const auto& [handle, stream] :
         Streams::all().where([&](const CudaStream& each) { return &each.gpu() == &gpu; }))
      Streams::all().remove(handle);
    Symbols::all().forgetValues(gpu);
    for (const SharedAllocation& allocation : Allocations::all().list())
      if (&allocation->gpu() == &gpu)
        Allocations::all().remove(allocation);
    gpu.accelerator().memory().trim();
    gpu.accelerator().stagingMemory().trim();
    gpu.recover();
    cudaGetLastError();
  });
}
