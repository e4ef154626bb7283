#include "runtime/core/grid_launch.h"
#include "runtime/cuda_api/streams.h"
#include "runtime/cuda_api/symbols.h"
#include "runtime/support/per_thread.h"

#include <algorithm>
#include <cstring>

using namespace reamp;
using namespace reamp::runtime;
using namespace reamp::runtime::cuda_api;

namespace {

constexpr int kUsualSharedBytes = 48 * 1024;
constexpr unsigned kDeepestBlock = 64;
constexpr unsigned kLongestGridSide = 65535;
constexpr int kUsualRegisters = 32;

struct Configuration {
  dim3 grid;
  dim3 block;
  size_t sharedBytes;
  cudaStream_t stream;
};

/// A launch's arguments may launch kernels themselves.
using Configurations = std::vector<Configuration>;

int mostDynamicBytes(const KernelEntry& entry, const image::KernelImage& image) {
  const int chosen = entry.mostDynamicBytes;
  return chosen >= 0 ? chosen : kUsualSharedBytes - static_cast<int>(image.tileMemorySize);
}

image::GridHeader headerFor(const Configuration& launch, const KernelEntry& entry, const Kernel& kernel) {
  const auto& [grid, block, sharedBytes, stream] = launch;
  if (block.z > kDeepestBlock || grid.x > INT32_MAX || std::max(grid.y, grid.z) > kLongestGridSide)
    refuse(cudaErrorInvalidConfiguration, kernel.describe(),
           " was launched with a side above CUDA's limits: (", INT32_MAX, ", ", kLongestGridSide, ", ",
           kLongestGridSide, ") blocks, and ", kDeepestBlock, " threads along z");
  if (const int most = mostDynamicBytes(entry, kernel.image()); std::cmp_greater(sharedBytes, most))
    refuse(cudaErrorInvalidValue, kernel.describe(), " was launched with ", sharedBytes,
           " bytes of dynamic shared memory, but may have ", most);
  const uint32_t dimensions = block.z != 1 || grid.z != 1 ? 3 : block.y != 1 || grid.y != 1 ? 2 : 1;
  const uint32_t words = (sharedBytes + sizeof(uint32_t) - 1) / sizeof(uint32_t);
  return {{block.x, block.y, block.z},
          {grid.x, grid.y, grid.z},
          {},
          dimensions,
          words * uint32_t{sizeof(uint32_t)}};
}

void storeParameters(const GridClosure& closure, const KernelEntry& entry, const image::KernelImage& image,
                     void** arguments, Gpu& gpu) {
  for (const image::Parameter& parameter : image.parameters) {
    if (parameter.kind == image::Parameter::Kind::Variable) {
      const uint64_t address = Symbols::all().variable(entry.unit, parameter.name, gpu)->address();
      closure.store(parameter.offset, &address, sizeof address);
    } else if (!arguments || !*arguments) {
      refuse(cudaErrorInvalidValue, "the launch of '", image.name, "' has no value for '", parameter.name,
             "'");
    } else {
      closure.store(parameter.offset, *arguments++, parameter.size);
    }
  }
}

/// The allocations that one launch may use.
class Reach {
public:
  Reach(const GridClosure& closure, const image::KernelImage& image, const Gpu& gpu)
      : image_(image), gpu_(gpu) {
    allocations_.reserve(image.slots.size());
    pointees_.reserve(image.slots.size());
    for (const image::Slot& slot : image.slots) {
      uint64_t address = 0;
      if (slot.kind != image::CaptureKind::Pointer)
        continue;
      std::memcpy(&address, closure.bytes().data() + slot.captureOffset, sizeof address);
      add(Allocations::all().find(address, true), address);
    }
    if (!image.usesAddresses || gpu.accelerator().info().worksInPlace)
      return;
    const std::vector<SharedAllocation> given = allocations_;
    for (const SharedAllocation& other : Allocations::all().list())
      if ((&other->gpu() == &gpu || other->isOnHost()) && std::ranges::count(given, other) == 0)
        add(other, other->address());
  }

  std::span<const Pointee> pointees() const { return pointees_; }

  void noteLent() const {
    for (const SharedAllocation& allocation : allocations_)
      if (allocation && allocation->isOnHost() && !gpu_.accelerator().info().worksInPlace)
        Allocations::all().noteLent(allocation);
  }

private:
  void add(SharedAllocation allocation, uint64_t address) {
    pointees_.push_back(allocation ? allocation->pointee(address, gpu_, image_.usesAddresses)
                                   : Pointee{nullptr, 0, 0, address, false});
    allocations_.push_back(std::move(allocation));
  }

  const image::KernelImage& image_;
  const Gpu& gpu_;
  std::vector<SharedAllocation> allocations_;
  std::vector<Pointee> pointees_;
};

void launchKernel(const void* stub, const Configuration& configuration, void** arguments) {
  const KernelEntry& entry = Symbols::all().kernel(stub);
  const std::shared_ptr<CudaStream> stream = CudaStream::of(configuration.stream);
  Kernel& kernel = Kernel::of(*entry.kernel);
  const GridClosure closure(kernel.image());
  closure.grid() = headerFor(configuration, entry, kernel);
  storeParameters(closure, entry, kernel.image(), arguments, stream->gpu());
  const Reach reach(closure, kernel.image(), stream->gpu());
  try {
    launchGrid(kernel, stream->beginCommand(), closure, reach.pointees());
  } catch (const Error& error) {
    reach.noteLent();
    if (error.cudaError() != Error::kAssertion && error.cudaError() != Error::kLaunchFailure)
      throw;
    return deferKernelFailure(Error(REAMP_DEVICE_REMOVED, error.what(), error.cudaError()));
  }
  reach.noteLent();
}

cudaFuncAttributes attributesOf(const void* stub) {
  const KernelEntry& entry = Symbols::all().kernel(stub);
  Kernel& kernel = Kernel::of(*entry.kernel);
  const Gpu& gpu = Gpu::current();
  const Program& program = kernel.plainestProgram(gpu.accelerator());
  cudaFuncAttributes attributes{};
  attributes.sharedSizeBytes = kernel.image().tileMemorySize;
  attributes.maxThreadsPerBlock =
      static_cast<int>(program.mostThreads != 0 ? program.mostThreads : kernel.image().mostThreads);
  attributes.numRegs = program.registers != 0 ? static_cast<int>(program.registers) : kUsualRegisters;
  attributes.ptxVersion = attributes.binaryVersion = gpu.attribute(cudaDevAttrComputeCapabilityMajor) * 10 +
                                                     gpu.attribute(cudaDevAttrComputeCapabilityMinor);
  attributes.maxDynamicSharedSizeBytes = mostDynamicBytes(entry, kernel.image());
  return attributes;
}

int activeBlocks(const cudaFuncAttributes& kernel, int threads, size_t dynamicBytes) {
  if (threads > kernel.maxThreadsPerBlock || std::cmp_greater(dynamicBytes, kernel.maxDynamicSharedSizeBytes))
    return 0;
  const Gpu& gpu = Gpu::current();
  auto roundedUp = [](int number, int unit) { return (number + unit - 1) / unit * unit; };
  constexpr int registerUnit = 8;
  const int lanes = roundedUp(threads, image::kWarpSize);
  return std::min({gpu.attribute(cudaDevAttrMaxBlocksPerMultiprocessor),
                   gpu.attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / lanes,
                   gpu.attribute(cudaDevAttrMaxRegistersPerMultiprocessor) /
                       (lanes * roundedUp(kernel.numRegs, registerUnit)),
                   gpu.attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) /
                       std::max(static_cast<int>(kernel.sharedSizeBytes + dynamicBytes), 1)});
}

} // namespace

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream) {
  return respond([&] { perThread<Configurations>().push_back({grid, block, sharedBytes, stream}); });
}

unsigned __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* sharedBytes, cudaStream_t* stream) {
  std::tie(*grid, *block, *sharedBytes, *stream) = std::tuple(dim3(0), dim3(0), 0, nullptr);
  return respond(
      [&] {
        auto& configurations = perThread<Configurations>();
        if (configurations.empty())
          refuse(cudaErrorMissingConfiguration, "a __global__ function was called without <<< >>>");
        const Configuration& last = configurations.back();
        std::tie(*grid, *block, *sharedBytes, *stream) =
            std::tie(last.grid, last.block, last.sharedBytes, last.stream);
        configurations.pop_back();
      },
      Telling::Aloud);
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                             cudaStream_t stream) {
  return respond([&] { launchKernel(kernel, {grid, block, sharedBytes, stream}, arguments); },
                 Telling::Aloud);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return respond([&] { required(attributes, "attributes") = attributesOf(kernel); });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return respond([&] {
    KernelEntry& entry = Symbols::all().kernel(kernel);
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout)
      return;
    const int most = Gpu::current().attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) -
                     static_cast<int>(Kernel::of(*entry.kernel).image().tileMemorySize);
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize || value < 0 || value > most)
      refuse(cudaErrorInvalidValue, "only the dynamic shared memory can be set, to at most ", most, " bytes");
    entry.mostDynamicBytes = value;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int blockSize,
                                                          size_t sharedBytes) {
  return respond([&] {
    if (blockSize < 1)
      refuse(cudaErrorInvalidValue, "a block has at least one thread");
    required(blocks, "blocks") = activeBlocks(attributesOf(kernel), blockSize, sharedBytes);
  });
}
